import { divide } from '$lib/core/values/decimal';
import type { SampleQuote } from './sample-rates';

/** `content` is markup, or the children's texts by name. `attributes` starts with a space. */
export function element(name: string, content: string | Record<string, string | number>, attributes = ''): string {
  const inside =
    typeof content === 'string'
      ? content
      : Object.entries(content)
          .map(([child, value]) => element(child, String(value)))
          .join('');
  return `<${name}${attributes}>${inside}</${name}>`;
}

/** The bank writes the rate for one unit as .NET prints a double. */
export function unitRate({ quoted, nominal }: SampleQuote): string {
  const unit = divide(quoted, String(nominal));
  return unit.startsWith('0.0000') ? Number(unit).toExponential().replace('e-', 'E-0') : unit;
}
