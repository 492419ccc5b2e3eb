#!/usr/bin/env node
// Plays any game: a random legal move on each turn. Math.random takes no seed, so this has its own.
let state = 0;
const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;

require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { type, legal, bot_seed } = JSON.parse(line);
  if (type === "start") state = bot_seed;
  if (type === "turn") console.log(JSON.stringify({ move: legal[Math.floor(random() * legal.length)] }));
});
