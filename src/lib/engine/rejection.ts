import type { Message } from '$lib/messages/message';
import type { Column, Row } from '$lib/model/value';

/** The rows that a cell set aside in one turn, each with its reason. */
export interface Rejection {
  columns: readonly Column[];
  rows: { row: Row; reason: Message }[];
}
