// The JSON that crosses from WebAssembly and from the server to the scripts.

/** What a match is played with, in words. See `src/terms.rs`. */
export interface Terms {
  title: string;
  description: string;
  seats: number;
  table: string;
  /** The house rules that are not the usual ones. */
  rules: string[];
  /** The race and the shot clock, and whether it is rated. */
  match: string[];
  public: boolean;
  /** Whether a player who leaves can soon lose by it. */
  is_pressing: boolean;
}

export interface Standing {
  terms: Terms;
  names: string[];
  seats: number;
  seat: number | null;
  /** The seats whose players are not connected. */
  absent: number[];
  to_play: boolean;
  /** How many rematches have begun. */
  round: number;
  /** By seat, if the two were paired. */
  ratings: number[];
}

/** See `src/notice.rs`. */
export type Notice =
  | { type: "keep" | "save" | "load" | "share" | "records" | "invite" | "match" | "leave" }
  | { type: "button"; index: number }
  | { type: "prompt"; title: string; text: string }
  | { type: "say"; text: string }
  | { type: "dismissed"; reason: string }
  | MatchNotice;

export type MatchNotice =
  | { type: "send"; text: string }
  | { type: "waiting"; id: string; round: number; text: string }
  | { type: "answered"; id: string }
  | { type: "disowned" }
  | { type: "recall"; from: number }
  | ({ type: "standing" } & Standing);

export interface Game {
  name: string;
  title: string;
  description: string;
  players: number[];
  options: { title: string; description: string; usual: string }[];
}

/** See `src/guide.rs`. */
export interface Guide {
  games: Game[];
  samples: { name: string; text: string }[];
}

/** What a match is played with, as the server takes and gives it. */
export interface Settings {
  kind: string;
  seats: number;
  table: string | null;
  options: Record<string, boolean | number | string>;
  race?: { to: number } | null;
  shot_clock?: object | null;
  public?: boolean;
  /** By seat, if the two were paired. */
  ratings?: number[];
}

export interface Overview {
  info: Settings;
  entry: { names: string[] };
}

/** How a match stands, from `POST api/summaries`. Every list is by seat. */
export interface Summary {
  id: string;
  info: Settings;
  round: number;
  /** In a player's own list, their seat. */
  seat?: number;
  /** Empty without a race. */
  racks: number[];
  kind: string;
  seats: number;
  names: string[];
  status: "waiting" | "playing" | "over";
  turn: number | null;
  scores: number[];
  winners: number[];
  rematch: number[];
  /** In seconds since 1970. */
  updated: number;
}

/** A request that the server has not yet answered. */
export interface Waiting {
  id: string;
  match: string;
  /** None if the seat is held by this browser's player. */
  token?: string;
  /** How many rematches had begun when it was made. */
  round: number;
  /** The message, to be sent as it is. */
  text: string;
  time: number;
}

/** A seat that this browser holds. */
export interface Seat {
  match: string;
  token: string;
  name: string;
  /** Its number, once the server has said. */
  seat?: number;
  /** Lets this player invite others while a seat is free. */
  invitation: string | null;
  /** What to call the match in a list. */
  title: string;
}

/** What this browser keeps of its player. */
export interface Player {
  secret?: string;
  /** The key of a replacement whose answer has not come. */
  replacing?: string;
  /** The server has refused the secret that was here. */
  isLost?: boolean;
}

/** From `POST api/player`. */
export interface Profile {
  name: string;
  ratings: { kind: string; rating: number; deviation: number; matches: number; wins: number }[];
  /** Their unfinished paired match. */
  paired: string | null;
}

/** What someone would like to play against anyone. */
export interface Wish {
  kind: string;
  race: number;
}

/** From `POST api/pairing`. Times are in seconds. */
export type Pairing =
  { status: "waiting"; waited: number; computer_after: number } | { status: "paired"; id: string } | { status: "left" };

/** A game that this browser keeps. */
export interface Kept {
  title: string;
  /** When it was written, in milliseconds since 1970. */
  time: number;
  hasProgress: boolean;
  /** It has had a hint, an undo or the practice table, and so can set no record. */
  isHelped?: true;
  /** The score and the count of shots. The first release kept none. */
  summary?: string;
  /** The name of the file that it came from. */
  file?: string;
  /** The saved file, if it is short. */
  text?: string;
  /** Or else, the saved file compressed. */
  packed?: string;
}
