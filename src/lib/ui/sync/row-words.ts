import type { Language } from '$lib/messages/message';
import { formatMessage } from '$lib/messages/wording';
import type { Value } from '$lib/core/values/value';
import type { WireField, TableType } from '$lib/services/sync/protocol/protocol';
import { displayValue } from '../display';

/** Words a table's fields, values and keys as the grid does. With no type, as for a deleted table, they stay as stored. */
export class RowWords {
  constructor(
    readonly type: TableType | undefined,
    readonly language: Language,
    readonly timeZone: string
  ) {}

  field(name: string): string {
    return formatMessage(this.#field(name)?.label ?? name, this.language);
  }

  value(name: string, value: Value): string {
    if (value === null) return '—';
    return typeof value === 'string'
      ? this.#parts(value, [name])
      : displayValue(value, { type: 'text' }, this.language, this.timeZone);
  }

  key(key: string): string {
    return this.#parts(key, this.type?.keys[0] ?? []);
  }

  /** A text part can itself hold the separator. Then the parts cannot be told apart, and are left alone. */
  #parts(text: string, names: string[]): string {
    const types = names.flatMap((name) => this.#field(name)?.key ?? this.#field(name)?.type ?? 'text');
    const parts = text.split(' / ');
    if (parts.length !== types.length) return text;
    return parts.map((part, at) => displayValue(part, { type: types[at] }, this.language, this.timeZone)).join(' / ');
  }

  #field(name: string): WireField | undefined {
    return this.type?.attributes.find((field) => field.name === name);
  }
}
