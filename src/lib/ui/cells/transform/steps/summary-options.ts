import { SUMMARIES } from '$lib/cells/option-lists';
import { t } from '../../../preferences.svelte';

export function summaryOptions(): { value: string; label: string }[] {
  return SUMMARIES.map((value) => ({ value, label: t(`total.${value}`) }));
}
