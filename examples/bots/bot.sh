#!/bin/sh
# Plays any game: the first legal move, which is the most passive, on each turn.
while IFS= read -r line; do
  case $line in
    '{"type":"turn"'*)
      printf '%s\n' "$line" | sed -E 's/.*"legal":\[("([^"\\]|\\.)*").*/{"move":\1}/'
      ;;
  esac
done
