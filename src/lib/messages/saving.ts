import type { Dictionary } from './message';

export const saving = {
  'references.inUse': [
    '“{key}” cannot be deleted: {count} {count|row|rows} of {table} {count|refers|refer} to it in {attribute}. Delete or change {count|that row|those rows} first.',
    '«{key}» нельзя удалить: на эту запись {count|ссылается|ссылаются|ссылаются} {count} {count|строка|строки|строк} таблицы {table} в атрибуте {attribute}. Сначала удалите или измените их.'
  ],
  'counts.skipped': ['{before}, {count} skipped', '{before}, пропущено: {count}'],
  'counts.rejected': ['{before}, {count} rejected', '{before}, отклонено: {count}'],
  'counts.deleted': ['{before}, {count} deleted', '{before}, удалено: {count}']
} as const satisfies Dictionary;
