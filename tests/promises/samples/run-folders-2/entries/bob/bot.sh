while read -r line; do
  case $line in *'"type":"turn"'*) echo '{"move":"1"}';; esac
done
