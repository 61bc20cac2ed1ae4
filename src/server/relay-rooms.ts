import type { Dial } from '$lib/services/sync/protocol/line';
import {
  frame,
  greetingSchema,
  markOfKey,
  markOfToken,
  parsed,
  PING,
  PONG,
  readRelayFrame
} from '$lib/services/sync/protocol/relay-frames';

const MAX_GREETING_LENGTH = 2000;
const GREETING_PATIENCE_MS = 10_000;

export interface Peer {
  send(text: string): void;
  close(): void;
}

/** What the relay does with a connection's frames, and at its end. */
export interface Seat {
  hear(text: string): void;
  leave(): void;
}

interface Room {
  owner?: Peer;
  /** A guest is `admitted` once the owner has spoken to it. Until then nothing passes either way. */
  guests: Map<string, { peer: Peer; token: string; admitted: boolean }>;
}

/** Passes texts between each domain's owner and its guests. It reads none of them, and keeps nothing. */
export class Rooms {
  readonly #rooms = new Map<string, Room>();
  #lastGuest = 0;

  accept(peer: Peer): Seat {
    let seat: Seat | undefined;
    let [greeted, gone] = [false, false];
    const deadline = setTimeout(() => peer.close(), GREETING_PATIENCE_MS).unref();
    const greet = async (text: string): Promise<void> => {
      greeted = true;
      const greeting = text.length <= MAX_GREETING_LENGTH ? parsed(text, greetingSchema) : undefined;
      if (!greeting) return peer.close();
      clearTimeout(deadline);
      const mark = 'key' in greeting ? await markOfKey(greeting.key) : markOfToken(greeting.token);
      const name = `${mark} ${greeting.domain.toLowerCase()}`;
      if (!gone) seat = 'key' in greeting ? this.#own(name, peer) : this.#visit(name, peer, greeting.token);
    };
    return {
      hear(text) {
        if (text === PING) peer.send(PONG);
        else if (greeted) seat?.hear(text);
        else void greet(text);
      },
      leave() {
        gone = true;
        clearTimeout(deadline);
        seat?.leave();
      }
    };
  }

  /** A line for a domain that lives in the relay's own process. */
  readonly dial: Dial = (events) => {
    const seat = this.accept({ send: (text) => events.onMessage(text), close: () => events.onClose() });
    queueMicrotask(() => events.onOpen());
    return { send: (text) => seat.hear(text), close: () => seat.leave() };
  };

  #own(name: string, peer: Peer): Seat {
    const room = this.#room(name);
    // The same key again is the same workspace, whose old connection has not been found dead yet.
    room.owner?.close();
    vacate(room);
    room.owner = peer;
    peer.send(frame('ready'));
    for (const [number, { token }] of room.guests) peer.send(frame('join', number, token));
    return {
      hear(framed) {
        const { word, guest: number, text } = readRelayFrame(framed);
        const guest = room.owner === peer ? room.guests.get(number) : undefined;
        if (word === 'drop') guest?.peer.close();
        if (word !== 'to' || !guest) return;
        guest.admitted = true;
        guest.peer.send(text);
      },
      leave: () => {
        if (room.owner === peer) vacate(room);
        this.#tidy(name, room);
      }
    };
  }

  #visit(name: string, peer: Peer, token: string): Seat {
    const room = this.#room(name);
    const number = String(++this.#lastGuest);
    room.guests.set(number, { peer, token, admitted: false });
    room.owner?.send(frame('join', number, token));
    return {
      hear: (text) => room.guests.get(number)?.admitted && room.owner?.send(frame('from', number, text)),
      leave: () => {
        if (room.guests.delete(number)) room.owner?.send(frame('leave', number));
        this.#tidy(name, room);
      }
    };
  }

  #room(name: string): Room {
    if (!this.#rooms.has(name)) this.#rooms.set(name, { guests: new Map() });
    return this.#rooms.get(name)!;
  }

  #tidy(name: string, room: Room): void {
    if (!room.owner && room.guests.size === 0 && this.#rooms.get(name) === room) this.#rooms.delete(name);
  }
}

/** Those who were never admitted stay, so that they learn nothing of the owner's comings and goings. */
function vacate(room: Room): void {
  room.owner = undefined;
  for (const [number, { peer, admitted }] of room.guests) {
    if (!admitted) continue;
    room.guests.delete(number);
    peer.close();
  }
}
