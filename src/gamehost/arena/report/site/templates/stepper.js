const [slider, board, log, count, back, next] = ["step", "board", "log", "count", "back", "next"].map(
  (id) => document.getElementById(id),
);
let step, pendingAddress;

function show(wanted) {
  step = Math.max(1, Math.min(wanted, boards.length));
  slider.value = step;
  count.value = `${step} / ${boards.length}`;
  board.innerHTML = boards[step - 1].map((number) => parts[number]).join("");
  for (const [index, entry] of [...log.children].entries()) {
    entry.hidden = index >= step;
    entry.className = index < step - 1 ? "past" : "";
  }
  log.scrollTop = log.scrollHeight;
}

// Browsers ignore a page that rewrites its address too often, as a held key or a drag would.
function saveAddress() {
  clearTimeout(pendingAddress);
  history.replaceState(null, "", `#step-${step}`);
}

function go(wanted, isRapid) {
  show(wanted);
  clearTimeout(pendingAddress);
  if (isRapid) pendingAddress = setTimeout(saveAddress, 150);
  else saveAddress();
}

slider.oninput = () => go(slider.valueAsNumber, true);
slider.onchange = saveAddress;
back.onclick = () => go(step - 1);
next.onclick = () => go(step + 1);
document.onkeydown = (event) => {
  const wanted = { ArrowLeft: step - 1, ArrowRight: step + 1, Home: 1, End: Infinity }[event.key];
  if (wanted === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  go(wanted, event.repeat);
};
window.onpageshow = window.onhashchange = () => show(Number(location.hash.match(/\d+/) ?? 1));
window.onhashchange();
