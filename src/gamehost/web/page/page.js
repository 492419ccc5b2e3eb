// Shows what the host sends, and sends back taps and keys. It knows nothing of any game.
// Only fields that the host's renderer has escaped are set as HTML.

import { TableSocket } from "./socket.js";

const $ = (id) => document.getElementById(id);
const code = location.hash.slice(1);
const KEY_NAMES = { " ": "space", ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down" };
const NAMED_KEY = /^(Enter|Escape|Backspace|Delete|Home|End|PageUp|PageDown|F1)$/;
const TEXT_BOX = "input:not([type=range])";
const LEAST_COLUMNS = 41; // in which a fan of 13 cards is wide enough to be spread
const MOST_LOG_ENTRIES = 300, MOST_SPOKEN = 40;

let state = {}; // the host sends only the fields that change
let sent = 0; // inputs on this connection, of which the host has taken `state.answered`
let isTaking = false; // the person has asked for the seat, even if another screen has it
let touchedPosition = null, slowAnswerTimer = null, sheet = null, audio = null;
let chimedAt = 0, waitingSince = 0, lastWidth = innerWidth, isSliding = false;

// Storage may be forbidden, and then a reload needs a tap like a first visit.
function stored(action) {
  try { return action(sessionStorage); } catch { return null; }
}
const tab = stored((storage) => storage.getItem(code)) ?? String(Math.random());

const socket = new TableSocket(
  () => {
    sent = 0;
    return { type: "hello", code, tab, takes: isTaking, ...size() };
  },
  receive,
  (failures) => notify(failures < 4 ? "Reconnecting…" : "The table cannot be reached, and may have closed. Still trying…"),
);

function join() {
  isTaking = true;
  stored((storage) => storage.setItem(code, tab));
  notify("Joining…");
  socket.open();
}

// In columns and rows, as a screen is drawn. It follows the window alone, so the board is steady.
function size() {
  const isWide = innerWidth >= Math.max(1.2 * innerHeight, 560); // as in page.css
  const width = isWide ? Math.min(innerWidth, 1400) * (innerWidth < 900 ? 0.55 : 0.62) : innerWidth;
  const height = innerHeight - (isWide ? 50 : 220), cell = Math.max(9, Math.min(width / 52, height / 48));
  return { columns: Math.max(LEAST_COLUMNS, Math.floor(width / cell)), rows: Math.max(16, Math.floor(height / cell / 2.1)) };
}

function input(kind, text) {
  if (!socket.send({ type: "input", kind, text, position: touchedPosition ?? state.position })) return false;
  sent += 1;
  $("table").ariaBusy = "true";
  slowAnswerTimer ??= setTimeout(() => socket.check(), 2000);
  return true;
}

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function button(kind, text, properties) {
  const element = make("button", properties);
  element.dataset[kind] = text;
  return element;
}

// A key of several names is a group of buttons, with one caption.
function keyButtons({ names, labels, help, html, primary }) {
  if (names.length === 1) return button("button", names[0], { [help ? "innerHTML" : "textContent"]: html || labels[0], className: primary ? "primary" : "" });
  const each = names.map((name, n) => button("button", name, { textContent: labels[n], ariaLabel: `${help} ${name}`.trim() }));
  return make("div", { className: "group", role: "group" }, make("span", {}, help), ...each);
}

function moveButtons(moves, isCommand = false) {
  return moves.map(([move, html]) => button("line", move, { innerHTML: html, ariaLabel: isCommand ? null : move, className: "move" }));
}

const SHOW = {
  title: (text) => ($("title").textContent = text),
  status: (text) => ($("status").textContent = text),
  board: (html) => ($("board").innerHTML = html),
  message: (html) => ($("message").innerHTML = html),
  is_turn: (isTurn) => $("table").classList.toggle("turn", isTurn),
  has_hint: (has) => ($("hint").hidden = !has),
  talk: (opening) => ($("open-talk").hidden = !opening),
  sound: (isOn) => ($("sound").ariaPressed = String(isOn)),
  controls({ keys, caption, moves }) {
    const parts = moveButtons(moves);
    const firstWithVerb = moves.findIndex(([move]) => move.startsWith(`${caption} `));
    if (caption) parts.splice(Math.max(firstWithVerb, 0), 0, make("span", {}, caption));
    $("keys").replaceChildren(...parts, ...keys.map(keyButtons));
  },
  slider(slider) {
    $("slide").hidden = !slider;
    if (!slider) return;
    const [ariaLabel, min, value, max] = slider;
    Object.assign($("slider"), { ariaLabel, min, max }, isSliding ? {} : { value });
  },
  log({ is_whole, entries, fresh }) {
    const log = $("log"), isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 30;
    if (is_whole) log.replaceChildren();
    log.append(...entries.map((innerHTML) => make("li", { innerHTML })));
    while (log.children.length > MOST_LOG_ENTRIES) log.firstChild.remove();
    [...log.children].reverse().forEach((entry, age) => entry.classList.toggle("old", age >= fresh));
    if (isAtEnd || is_whole) log.scrollTop = log.scrollHeight;
  },
  spoken(lines) {
    $("spoken").append(...lines.map((line) => make("p", {}, line)));
    while ($("spoken").children.length > MOST_SPOKEN) $("spoken").firstChild.remove();
  },
  page(page) {
    if (page) openSheet("page", page[0], [make("div", { innerHTML: page[1] })]);
    else if (sheet === "page") closeSheet();
  },
  position: () => sheet === "moves" && closeSheet(),
  bell: () => chime(),
  end({ words, button }) {
    socket.close();
    stored((storage) => storage.removeItem(code)); // so only a tap takes the seat again
    closeSheet();
    notify(words, button);
    SHOW.is_turn((state.is_turn = false));
  },
};

function receive(changes) {
  clearTimeout(slowAnswerTimer);
  slowAnswerTimer = null;
  const wasTurn = state.is_turn, focused = { ...document.activeElement.dataset };
  Object.assign(state, changes);
  if ("position" in changes) {
    isTaking = false;
    $("door").hidden = true;
    $("table").hidden = false;
    notify("");
  }
  for (const [name, value] of Object.entries(changes)) SHOW[name]?.(value);
  $("table").ariaBusy = String(state.answered < sent);
  document.title = `${state.is_turn ? "● Your turn · " : ""}${state.title ?? "A game for you"}`;
  if (state.is_turn && !wasTurn && (document.hidden || performance.now() - waitingSince > 1500)) chime();
  if (wasTurn && !state.is_turn) waitingSince = performance.now();
  for (const [kind, text] of Object.entries(focused)) { // a screen reader keeps its place
    if (document.activeElement === document.body) document.querySelector(`[data-${kind}="${CSS.escape(text)}"]`)?.focus();
  }
}

function notify(words, buttonLabel = "") {
  const isInside = !$("table").hidden;
  $(isInside ? "notice-words" : "door-words").textContent = words;
  $("door").hidden = isInside;
  $("welcome").hidden = true; // it would gainsay a wrong code
  $("notice").hidden = !words;
  for (const id of ["return", "join"]) Object.assign($(id), { hidden: !buttonLabel, textContent: buttonLabel });
  $("notice-words").scrollTop = $("notice-words").scrollHeight;
  $("controls").inert = $("board").inert = Boolean(words);
}

function openSheet(name, title, parts) {
  sheet = name;
  $("sheet-title").textContent = title;
  $("close-sheet").textContent = name === "page" ? "Go on" : "Close";
  $("sheet-body").replaceChildren(...parts);
  if (!$("sheet").open) $("sheet").showModal();
  $("sheet-body").scrollTop = name === "log" ? $("sheet-body").scrollHeight : 0;
}

function closeSheet() {
  sheet = null;
  $("sheet").close();
}

function dismissSheet() {
  if (sheet === "page") input("button", "enter");
  closeSheet();
}

function chime() {
  if (!state.sound || audio?.state !== "running" || performance.now() - chimedAt < 600) return;
  chimedAt = performance.now();
  for (const [delay, frequency] of [[0, 660], [0.11, 880]]) {
    const tone = new OscillatorNode(audio, { frequency }), volume = new GainNode(audio), start = audio.currentTime + delay;
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.35);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.35);
  }
}

function step(by) {
  $("slider").stepUp(by);
  input("tap", $("slider").value);
}

$("join").onclick = $("return").onclick = join;
$("hint").onclick = () => input("line", "hint");
$("sound").onclick = () => socket.send({ type: "sound", is_on: !state.sound });
$("less").onclick = () => step(-1);
$("more").onclick = () => step(1);
$("slider").oninput = () => {
  isSliding = true;
  if (state.answered >= sent) input("tap", $("slider").value);
};
$("slider").onchange = () => {
  isSliding = false;
  input("tap", $("slider").value);
};
$("open-rules").onclick = () => openSheet("rules", "Rules", [make("div", { innerHTML: state.rules })]);
$("log").onclick = () => openSheet("log", "Log", [make("ol", { innerHTML: $("log").innerHTML })]);
$("open-moves").onclick = () => {
  const { moves, keys, commands, note } = state.drawer;
  const parts = [make("p", {}, note), make("div", { className: "buttons" }, ...moveButtons(moves))];
  const others = [...keys.map(keyButtons), ...moveButtons(commands, true)];
  if (others.length) parts.push(make("h3", {}, "Other keys"), make("div", { className: "buttons" }, ...others));
  openSheet("moves", "Moves", parts);
};
$("open-talk").onclick = () => $("talk").showModal();
$("close-sheet").onclick = $("sheet").oncancel = dismissSheet;
$("sheet").addEventListener("click", (event) => event.target === $("sheet") && dismissSheet());
$("talk").addEventListener("click", (event) => event.target === $("talk") && $("talk").close());
$("typing").onsubmit = (event) => {
  event.preventDefault();
  const text = $("typed").value.trim();
  if (text && input("line", text)) $("typed").value = "";
};
$("talking").onsubmit = (event) => {
  event.preventDefault();
  const text = $("said").value.trim();
  if (text && input("talk", text)) $("said").value = "";
  $("talk").close();
};

// A tap counts for the position that was showing when the finger came down.
addEventListener("pointerdown", () => (touchedPosition = state.position), true);
addEventListener("pointercancel", () => (touchedPosition = null));
addEventListener("click", (event) => {
  const [[kind, text] = []] = Object.entries(event.target.closest("button")?.dataset ?? {});
  if (kind) input(kind, text);
  if (kind && sheet === "moves") closeSheet();
  if (event.detail) event.target.closest("button")?.blur(); // so Enter is still the game's key
  touchedPosition = null;
});
for (const name of ["click", "keydown"]) { // browsers allow sound only after one of these
  addEventListener(name, () => (audio ??= new AudioContext()).resume());
}

addEventListener("keydown", (event) => {
  touchedPosition = null;
  const { key, target } = event;
  if (target === $("typed") && key === "Escape") target.blur();
  if (sheet && key === "Enter" && !target.matches("button")) return event.preventDefault(), dismissSheet();
  const isForControl = target.matches(TEXT_BOX) || (target.matches("button") && [" ", "Enter"].includes(key));
  if (isForControl || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const name = KEY_NAMES[key] ?? (NAMED_KEY.test(key) ? key.toLowerCase() : key.length === 1 && key);
  if (!name || $("table").hidden) return;
  event.preventDefault();
  if (name === ":") $("typed").focus();
  else if (name === '"' && state.talk) $("talk").showModal();
  else input("key", name);
});

addEventListener("resize", () => {
  const isPhoneKeyboard = innerWidth === lastWidth && document.activeElement.matches(TEXT_BOX);
  lastWidth = innerWidth;
  if (!isPhoneKeyboard) socket.send({ type: "size", ...size() });
});
addEventListener("hashchange", () => location.reload());
new ResizeObserver(() => ($("log").scrollTop = $("log").scrollHeight)).observe($("log"));

if (!code) notify("This link has lost its code, the part after #. Ask the host for it again.");
else if (stored((storage) => storage.getItem(code))) socket.open();
else $("door").hidden = false;
