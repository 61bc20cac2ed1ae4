import { AGGREGATES } from '$lib/table/aggregate-names';
import { t } from '../../../preferences.svelte';

export function summaryOptions(): { value: string; label: string }[] {
  return AGGREGATES.map((value) => ({ value, label: t(`total.${value}`) }));
}
