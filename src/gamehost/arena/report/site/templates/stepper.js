const [slider, board, log, count, back, next] = ["step", "board", "log", "count", "back", "next"].map(
  (id) => document.getElementById(id),
);

function drawRow(pieces) {
  const row = document.createElement("div");
  for (const [text, css] of pieces) {
    const piece = row.appendChild(document.createElement("span"));
    piece.style.cssText = css;
    // A font may draw a suit or a pip at any width, so each gets a cell of its own.
    for (const [index, part] of text.split(/([\u2190-\u27bf])/).entries()) {
      if (index % 2) piece.appendChild(document.createElement("i")).textContent = part;
      else piece.append(part);
    }
  }
  return row;
}

function show(wanted) {
  const step = Math.max(0, Math.min(wanted, boards.length - 1));
  slider.value = step;
  count.value = `${step + 1} / ${boards.length}`;
  board.replaceChildren(...boards[step].map((number) => drawRow(rows[number])));
  for (const [index, entry] of [...log.children].entries()) {
    entry.hidden = index > step;
    entry.className = index < step ? "faint" : "";
  }
  log.scrollTop = log.scrollHeight;
}

slider.oninput = () => show(slider.valueAsNumber);
back.onclick = () => show(slider.valueAsNumber - 1);
next.onclick = () => show(slider.valueAsNumber + 1);
document.onkeydown = (event) => {
  const step = slider.valueAsNumber;
  const wanted = { ArrowLeft: step - 1, ArrowRight: step + 1, Home: 0, End: Infinity }[event.key];
  if (wanted === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  show(wanted);
};
show(0);
