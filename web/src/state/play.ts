/** A game in play: whose move it is, the die, the clocks, and the engine's replies. */

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { ask } from "../backend/ask";
import type { GameSource, Limits, Side } from "../backend/messages";
import { isShown, openRecord, startRecord, study, tab, viewer } from "./app";
import { addTime, remaining, runClock, setClocks } from "./clocks";
import type { PlaySettings } from "./formats";
import { abortableEffect } from "./notices";
import { otherSide, random, sideName, type Study } from "./study";
import { endOf, makeMainLine, wayTo, type MoveNode } from "./tree";

export const FULL_LEVEL = 20;
/** An instant reply is hard to follow. */
const LEAST_DELAY = 450;

export const settings = signal<PlaySettings>({
  players: { white: "person", black: "engine" },
  level: 5,
  moveTime: 1000,
  clock: null,
});
export const isPaused = signal(false);
/** Where the game stands. Its roll stays while other positions are looked at. */
export const tip = signal<{ node: MoveNode; roll: number | null } | null>(null);

/** The position in play, while it is shown and waits for a move. */
export const waiting = computed(() => {
  const [current, at] = [study.value, tip.value];
  const position = current?.position.value;
  if (!isShown("play") || !position || position.outcome || current.ending.value || isPaused.value) return null;
  const isRolled = !current.game.dice || current.roll.value !== null;
  return current.cursor.value === at?.node && isRolled ? { current, position } : null;
});

export const isPersonsMove = computed(() => {
  const turn = waiting.value?.position.turn;
  return turn !== undefined && settings.value.players[turn] === "person";
});

export function resetClocks() {
  const time = settings.peek().clock?.[0] ?? 0;
  setClocks({ white: time, black: time });
}

/** Makes this node's position the game in play. */
export function playFrom(current: Study, node: MoveNode) {
  batch(() => {
    if (node !== endOf(current.root)) current.ending.value = null;
    makeMainLine(node);
    current.changed();
    tip.value = { node, roll: null };
    isPaused.value = false;
    resetClocks();
  });
}

export async function newGame(game: GameSource) {
  await openRecord(await startRecord(game), "play", (opened) => {
    playFrom(opened, opened.root);
    setPlayers(settings.peek().players);
  });
}

export function setPlayers(players: PlaySettings["players"]) {
  settings.value = { ...settings.peek(), players };
  viewer.value = players.white === "engine" && players.black === "person" ? "black" : "white";
}

export async function makeMove(current: Study, move: string) {
  const side = current.shown.peek().position.turn;
  await current.play(move, (node) => {
    makeMainLine(node);
    tip.value = { node, roll: null };
    addTime(side, settings.peek().clock?.[1] ?? 0);
    if (!node.parent?.parent) current.tags.value = tagsOfPlayers();
  });
}

function tagsOfPlayers(): [string, string][] {
  const { players, level } = settings.peek();
  const name = (side: Side) => (players[side] === "engine" ? `Caravan, level ${level}` : "?");
  return [
    ["Date", new Date().toLocaleDateString("sv").replaceAll("-", ".")],
    ["White", name("white")],
    ["Black", name("black")],
  ];
}

/** The last move of a person, or else of the engine. */
export function moveToTakeBack(current: Study): MoveNode | undefined {
  const { players } = settings.value;
  const way = wayTo(tip.value?.node ?? current.root);
  const isWatching = players.white === "engine" && players.black === "engine";
  return way.findLast((_, plies) => isWatching || players[current.numbered(plies).side] === "person");
}

export function takeBack(current: Study) {
  const node = moveToTakeBack(current);
  const { players } = settings.peek();
  batch(() => {
    if (!node?.parent) return;
    current.remove(node);
    tip.value = { node: node.parent, roll: node.roll };
    isPaused.value = players.white === "engine" && players.black === "engine";
    if (!remaining("white") || !remaining("black")) resetClocks();
  });
}

export function lose(current: Study, side: Side, how: string) {
  current.ending.value = [side === "white" ? "0-1" : "1-0", `${sideName(side)} ${how}`];
}

export function showTip() {
  const at = tip.peek();
  if (at) study.peek()?.goTo(at.node, at.roll);
}

export function startPlaying() {
  // Analysis may have deleted the game's last moves.
  effect(() => {
    const [root, node] = [study.value?.tree(), tip.value?.node];
    if (!root) return;
    const way = node ? wayTo(node) : [];
    const lost = way.find((at) => !at.parent?.children.includes(at));
    if (!node || (way[0]?.parent ?? node) !== root) tip.value = { node: endOf(root), roll: null };
    else if (lost?.parent) tip.value = { node: lost.parent, roll: lost.roll };
  });

  effect(() => {
    if (tab.value === "play") untracked(showTip);
  });

  effect(() => {
    const [current, at] = [study.value, tip.value];
    if (!isShown("play") || !current?.game.dice || current.cursor.value !== at?.node) return;
    if (at.roll === null) tip.value = { ...at, roll: (random() % 6) + 1 };
    else current.roll.value = at.roll;
  });

  // The clocks start with the first move, and run while earlier moves are looked at.
  const sideOnTheClock = computed(() => {
    const [current, node] = [study.value, tip.value?.node];
    if (!current || !node?.parent || !settings.value.clock || !isShown("play") || isPaused.value) return null;
    const { node: shown, position } = current.shown.value;
    if (shown === node && position.outcome) finished.add(node);
    return finished.has(node) || current.ending.value ? null : current.numbered(wayTo(node).length).side;
  });
  const finished = new WeakSet<MoveNode>();
  const control = computed(() => settings.value.clock);
  effect(() => {
    const [side, current] = [sideOnTheClock.value, study.value];
    return side && current && control.value
      ? runClock(side, () => lose(current, side, "has run out of time"))
      : undefined;
  });

  abortableEffect(async (signal) => {
    if (!waiting.value || isPersonsMove.value) return;
    const [{ current, position }, { level, moveTime, clock }] = [waiting.value, settings.value];
    const left = Math.round(untracked(() => remaining(position.turn)));
    const limits: Limits = clock ? { level, clock: [left, clock[1]] } : { level, time: moveTime };
    const delay = new Promise((done) => setTimeout(done, Math.min(LEAST_DELAY, clock ? left / 200 : moveTime)));
    const forced = position.moves.length === 1 ? position.moves[0] : undefined;
    const best = forced ?? (await ask("search", { at: current.line(), limits }, signal)).lines[0];
    await delay;
    if (best && !signal.aborted) await makeMove(current, best.move);
  });
}

export const flip = () => (viewer.value = otherSide(viewer.value));
