/** What links and the browser's storage hold. Version 1 must stay readable. */

import * as v from "valibot";

const text = v.string();
const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const face = v.nullable(v.picklist([1, 2, 3, 4, 5, 6]));
const side = v.picklist(["white", "black"]);
const player = v.picklist(["person", "engine"]);

const pastedGame = v.object({ text, section: v.nullable(text), title: text });
const review = v.object({
  judgement: v.nullable(v.picklist(["inaccuracy", "mistake", "blunder"])),
  expected: v.number(),
  best: v.array(text),
});

export const recordFormat = v.object({
  game: v.union([pastedGame, v.object({ name: text })]),
  fen: v.nullable(text),
  nodes: v.array(
    v.object({
      parent: v.nullable(count),
      move: text,
      san: v.optional(text, ""),
      roll: v.optional(v.nullable(count), null),
      comment: v.optional(text, ""),
      review: v.optional(review),
    }),
  ),
  tags: v.array(v.tuple([text, text])),
  ending: v.nullable(v.tuple([text, text])),
  /** The node that is shown, counted from 1, or 0 for the start. */
  cursor: count,
});

const settings = v.object({
  players: v.object({ white: player, black: player }),
  level: count,
  moveTime: count,
  clock: v.nullable(v.tuple([count, count])),
});

export const boardFormat = v.object({
  version: v.literal(1),
  record: recordFormat,
  tab: v.picklist(["play", "analyse", "practise", "rules"]),
  viewer: side,
  play: v.object({
    settings,
    /** The node where the game in play stands. */
    tip: count,
    roll: face,
    remaining: v.object({ white: v.number(), black: v.number() }),
    isPaused: v.boolean(),
  }),
  exercise: v.nullable(v.object({ record: recordFormat, ending: text, won: v.number(), longest: count })),
});

export const libraryFormat = v.object({
  version: v.literal(1),
  own: v.array(pastedGame),
  earlier: v.array(v.object({ title: text, date: text, record: recordFormat })),
  draft: text,
  theme: v.picklist(["system", "light", "dark"]),
});

export type StoredRecord = v.InferOutput<typeof recordFormat>;
export type StoredBoard = v.InferOutput<typeof boardFormat>;
export type Library = v.InferOutput<typeof libraryFormat>;
export type PastedGame = v.InferOutput<typeof pastedGame>;
export type PlaySettings = v.InferOutput<typeof settings>;
