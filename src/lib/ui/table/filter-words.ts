import type { Heading } from '$lib/table/view/dataset';
import type { Filter } from '$lib/core/views/view';
import { displayCell, displayHeading } from '../display';
import { pageZone } from '../page-zone.svelte';
import { language, t } from '../preferences.svelte';

const LISTED = 3;

/** A filter in a few words, such as "Base: RUB". */
export function filterWords(filter: Filter, fields: readonly Heading[], timeZone = pageZone()): string {
  const { field, oneOf, noneOf, contains, from, to, during, empty } = filter;
  const heading = fields.find(({ name }) => name === field) ?? { name: field, type: 'text' };
  const shown = (text: string): string =>
    displayCell(heading.type === 'boolean' ? text === 'true' : text, heading, language(), timeZone);
  const list = (values: string[]): string =>
    values.slice(0, LISTED).map(shown).join(', ') + (values.length > LISTED ? ` +${values.length - LISTED}` : '');
  const parts = [
    oneOf && list(oneOf),
    noneOf && t('filter.not', { values: list(noneOf) }),
    contains && t('filter.holding', { text: contains }),
    from && to ? `${shown(from)} – ${shown(to)}` : from ? `≥ ${shown(from)}` : to && `≤ ${shown(to)}`,
    during && t(`range.${during}`),
    empty !== undefined && t(empty ? 'filter.isEmpty' : 'filter.isFilled')
  ];
  return `${displayHeading(heading, language(), timeZone)}: ${parts.filter(Boolean).join('; ')}`;
}
