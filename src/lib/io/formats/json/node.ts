import type { PathNode } from '../path';

export type JsonKind = 'number' | 'text' | 'null' | 'object' | 'array';

/** A JSON value as paths see it. The items of a member that is an array stand in its place, each under its name. */
export class JsonNode implements PathNode {
  readonly children: JsonNode[] | undefined;
  /** The names of its members that are empty arrays, and so leave no child. */
  declare emptyArrays?: string[];

  declare heading?: string;
  declare isRagged?: boolean;

  /** Adds itself to its parent's children. */
  constructor(
    /** A `row` is an array in the top array. Paths step to its items instead, but it is a row of the top. */
    readonly type: 'element' | 'row' | 'array' | 'document',
    readonly kind: JsonKind,
    /** A number is as its source wrote it. */
    readonly text: string,
    readonly name: string,
    readonly parent: JsonNode | null,
    /** Whether it is an item of the array that has its name. */
    readonly item: boolean,
    public start: number
  ) {
    this.children = kind === 'object' || kind === 'array' ? [] : undefined;
    parent?.children!.push(this);
  }
}
