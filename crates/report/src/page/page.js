// Plays the clip of clip.rs. Text from it is only ever set as text or drawn on the canvas.
"use strict";

const TICK_MS = 100;
const SHOT_TICKS = 3;
const CELLS_ACROSS = 44;
const PLAYER_COLOURS = ["#5fd7ff", "#afff87", "#ffafd7", "#ffffaf"];
const ENEMY_COLOUR = "#ff9a4a";
const GOLD = "#ffd75f";
const NIGHT = "#0b0e14";
const GROUND = "#27362c";
const TERRAIN = {
  1: "#324636", 2: "#3f5742", 3: "#4d694f", "=": "#46321e", "/": "#5c6650",
  "#": "#6b7080", o: "#4a5060", x: "#8a6a3a", "^": "#2c2f48", "&": "#8a7a2a",
};
const PARTS = {
  utility: ["stickiness", "priority", "desirability", "metres"],
  nearest: ["metres"],
  damage_table: ["damage", "support"],
  unscored: [],
};

const byId = (id) => document.getElementById(id);
const clip = JSON.parse(byId("clip").textContent);
const [map, scrub] = [byId("map"), byId("scrub")];
const [first, last] = [Number(scrub.min), Number(scrub.max)];
const actors = Object.entries(clip.actors).map(([id, actor]) => ({ id, ...actor }));
const enemies = actors.filter((actor) => actor.id.startsWith("E"));
const players = actors.filter((actor) => actor.id.startsWith("P"));
const rows = new Map();
const state = { tick: first, picked: undefined, timer: undefined, camera: undefined };

const seconds = (tick) => `${((tick * TICK_MS) / 1000).toFixed(1)} s`;
const colourOf = (player) => PLAYER_COLOURS[(player + 3) % 4];
const share = (tick) => `${(100 * (tick - first)) / Math.max(1, last - first)}%`;

/** How many of a track's entries lie at or before `tick`. */
function countUntil(track, tick) {
  let [low, high] = [0, track.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (track[middle][0] <= tick) low = middle + 1;
    else high = middle;
  }
  return low;
}

const entryOf = (track, tick = state.tick) => track[countUntil(track, tick) - 1];
const valueOf = (track, tick) => entryOf(track, tick)?.[1];
const targetOf = (enemy) => players.find((player) => player.id === `P${valueOf(enemy.target)}`);

function add(parent, tag, text = "", className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));
}

/** Frames the picked enemy and its target, or the party, and moves only when they near the edge. */
function aimCamera(terrain) {
  const [width, height] = [terrain.reduce((most, row) => Math.max(most, row.length), 1), terrain.length || 1];
  const fit = (across, down) => Math.min(map.width / across, map.height / down);
  const whole = { x: width / 2, y: height / 2, size: fit(width + 2, height + 2) };
  const cellsOf = (some) => some.map((actor) => actor && valueOf(actor.at)).filter(Boolean);
  const isThere = state.picked && valueOf(state.picked.at);
  const cells = cellsOf(isThere ? [state.picked, targetOf(state.picked)] : players);
  if (byId("whole").checked || !cells.length || whole.size >= map.width / CELLS_ACROSS) {
    state.camera = undefined;
    return whole;
  }
  const isFramed = ({ x, y, size }) =>
    cells.every((at) => Math.abs(at[0] - x) < map.width / size / 2 - 2 && Math.abs(at[1] - y) < map.height / size / 2 - 2);
  if (!state.camera || !isFramed(state.camera)) {
    const [xs, ys] = [0, 1].map((axis) => cells.map((at) => at[axis]));
    const middle = (all) => (Math.min(...all) + Math.max(...all)) / 2;
    const span = (all) => Math.max(...all) - Math.min(...all) + 10;
    state.camera = { x: middle(xs), y: middle(ys), size: fit(Math.max(span(xs), CELLS_ACROSS), span(ys)) };
  }
  return state.camera;
}

function drawMap() {
  [map.width, map.height] = [map.clientWidth, map.clientHeight].map((side) => side * devicePixelRatio);
  const [began, terrain] = entryOf(clip.stages) ?? [0, []];
  const { x, y, size } = aimCamera(terrain);
  const pen = map.getContext("2d");
  const place = ([column, row]) => [map.width / 2 + (column + 0.5 - x) * size, map.height / 2 + (row + 0.5 - y) * size];
  const square = (at, colour, side) => {
    pen.fillStyle = colour;
    pen.fillRect(...place(at).map((centre) => centre - side / 2), side, side);
  };
  const line = (from, to, colour, width) => {
    Object.assign(pen, { strokeStyle: colour, lineWidth: width * devicePixelRatio });
    pen.beginPath();
    pen.moveTo(...place(from));
    pen.lineTo(...place(to));
    pen.stroke();
  };
  const disc = (at, colour, label, radius = 0.48) => {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc(...place(at), Math.max(size * radius, 6 * radius), 0, 2 * Math.PI);
    pen.fill();
    Object.assign(pen, { fillStyle: NIGHT, font: `bold ${size * 0.65}px sans-serif`, textAlign: "center", textBaseline: "middle" });
    pen.fillText(label, ...place(at));
  };
  const present = (some) => some.map((actor) => [actor, valueOf(actor.at)]).filter(([, at]) => at);
  state.place = place;

  const tile = size > 8 ? size - 1 : size + 0.5;
  const [across, down] = [map.width, map.height].map((side) => side / size / 2 + 1);
  for (let row = Math.max(0, Math.floor(y - down)); row < Math.min(terrain.length, y + down); row++) {
    for (let column = Math.max(0, Math.floor(x - across)); column < Math.min(terrain[row].length, x + across); column++) {
      const glyph = terrain[row][column];
      if (glyph !== " " && glyph !== "~") square([column, row], TERRAIN[glyph] ?? GROUND, tile);
    }
  }
  for (const [tick, at] of clip.broken_crates) if (began <= tick && tick <= state.tick) square(at, GROUND, tile);
  for (const [, at] of present(Object.values(clip.vehicles))) square(at, "#c0c8d0", size * 1.1);
  for (const [enemy, at] of present(enemies)) {
    const target = targetOf(enemy);
    const to = target && valueOf(target.at);
    const isPicked = enemy === state.picked;
    if (to) line(at, to, colourOf(valueOf(enemy.target)) + (isPicked ? "" : "40"), isPicked ? 2 : 1);
  }
  const shots = clip.shots.slice(countUntil(clip.shots, state.tick - SHOT_TICKS), countUntil(clip.shots, state.tick));
  for (const [, side, from, to] of shots) line(from, to, side === "party" ? "#ffffff" : "#ff4f4f", 2);
  for (const [enemy, at] of present(enemies)) {
    if (enemy === state.picked) disc(at, GOLD, "", 0.7);
    disc(at, ENEMY_COLOUR, [...enemy.kind][0] ?? "?");
  }
  for (const [player, at] of present(players)) {
    const number = Number(player.id.slice(1));
    disc(at, valueOf(player.down) ? "#868ea0" : colourOf(number), valueOf(player.down) ? "×" : number);
  }
}

function drawMind() {
  const { picked } = state;
  const table = byId("scores");
  table.replaceChildren();
  const doing = picked && (valueOf(picked.at) ? valueOf(picked.doing) : "not on the map");
  byId("picked").textContent = picked ? `${picked.id} ${picked.kind}${doing ? `: ${doing}` : ""}` : "No enemies";
  byId("why").textContent = picked ? valueOf(picked.why) ?? "It has chosen no target yet." : "";
  const selection = picked && entryOf(picked.scores);
  if (!selection || !selection[1][1].length) return;
  const [tick, [mode, scores]] = selection;
  add(table, "caption", `Its selection at ${seconds(tick)}`);
  const head = add(table, "tr");
  for (const name of ["player", "score", ...PARTS[mode]]) add(head, "th", name);
  for (const [player, bar, figures] of scores) {
    const row = add(table, "tr", "", player === valueOf(picked.target) ? "chosen" : "");
    add(row, "td", `P${player}`);
    figures.forEach((figure, column) => {
      const text = (figure / 1000).toFixed(PARTS[mode][column - 1] === "metres" ? 0 : 3);
      add(row, "td", column === 0 && bar ? bar : text);
    });
  }
}

function show(tick, picked = state.picked) {
  if (picked !== state.picked) {
    const [row, timeline] = [rows.get(picked), byId("timeline")];
    rows.get(state.picked)?.classList.remove("picked");
    row?.classList.add("picked");
    const offset = row ? row.offsetTop - timeline.scrollTop : 0;
    if (offset < 0 || offset > timeline.clientHeight - 10) timeline.scrollTop = row.offsetTop;
    state.camera = undefined;
  }
  Object.assign(state, { tick: Math.min(Math.max(tick, first), last), picked });
  scrub.value = state.tick;
  byId("clock").textContent = `${seconds(state.tick)}, tick ${state.tick}`;
  byId("timeline").style.setProperty("--now", share(state.tick));
  drawMap();
  drawMind();
}

function pause() {
  clearInterval(state.timer);
  state.timer = undefined;
  byId("play").textContent = "Play";
}

function togglePlay() {
  if (state.timer) return pause();
  if (state.tick === last) show(first);
  byId("play").textContent = "Pause";
  state.timer = setInterval(() => (state.tick < last ? show(state.tick + 1) : pause()), TICK_MS);
}

/** A row for each enemy that had a target, and a band for as long as it kept each. */
function buildTimeline() {
  for (const player of players) add(byId("legend"), "span", player.id).style.background = colourOf(Number(player.id.slice(1)));
  for (const enemy of enemies.filter((enemy) => enemy.target.some(([, target]) => target !== null))) {
    const row = add(byId("timeline"), "div", "", "row");
    add(row, "span", `${enemy.id} ${enemy.kind}`);
    const band = add(row, "div", "", "band");
    const [lastMove, lastCell] = enemy.at.at(-1);
    enemy.target.forEach(([tick, target], index) => {
      const [from, to] = [Math.max(tick, first), enemy.target[index + 1]?.[0] ?? (lastCell ? last : lastMove)];
      const { style } = add(band, "i", target ?? "");
      Object.assign(style, { left: share(from), width: share(first + to - from), background: target === null ? "" : colourOf(target) });
    });
    row.onclick = ({ clientX }) => {
      const { left, width } = band.getBoundingClientRect();
      show(clientX < left ? state.tick : first + Math.round(((clientX - left) / width) * (last - first)), enemy);
    };
    rows.set(enemy, row);
  }
}

map.onclick = ({ offsetX, offsetY }) => {
  const gap = (enemy) => {
    const [x, y] = state.place(valueOf(enemy.at));
    return Math.hypot(x - offsetX * devicePixelRatio, y - offsetY * devicePixelRatio);
  };
  show(state.tick, enemies.filter((enemy) => valueOf(enemy.at)).sort((a, b) => gap(a) - gap(b))[0]);
};
byId("play").onclick = togglePlay;
scrub.oninput = () => show(Number(scrub.value));
byId("whole").onchange = window.onresize = drawMap;
const findings = [...byId("findings").querySelectorAll("button")];
const enemyOf = (finding) => enemies.find((enemy) => enemy.id === `E${finding?.dataset.enemy}`);
for (const finding of findings) {
  finding.onclick = () => {
    pause();
    show(Number(finding.dataset.tick), enemyOf(finding));
  };
}
document.onkeydown = (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && !event.altKey) show(state.tick + step * (event.shiftKey ? 10 : 1));
  else if (event.key === " " && !event.target.matches("button, #whole")) togglePlay();
  else return;
  event.preventDefault();
};

enemies.sort((a, b) => a.id.slice(1) - b.id.slice(1));
buildTimeline();
show(first, enemyOf(findings[0]) ?? rows.keys().next().value ?? enemies[0]);
