import type { Dictionary } from './message';

export const saving = {
  'references.inUse': [
    '“{key}” cannot be deleted: {count} {count|row|rows} of {table} {count|refers|refer} to it in {attribute}. Delete or change {count|that row|those rows} first.',
    '«{key}» нельзя удалить: на эту запись {count|ссылается|ссылаются|ссылаются} {count} {count|строка|строки|строк} таблицы {table} в атрибуте {attribute}. Сначала удалите или измените их.'
  ],
  'save.noKey': [
    '{table} has no key, so a second load would double its rows. Add a key to the type.',
    'У {table} нет ключа, поэтому повторная загрузка удвоила бы строки. Добавьте типу ключ.'
  ],
  'save.targetGone': [
    'The row of {table} that this refers to has been deleted. Add it again, and run the notebook anew.',
    'Строка таблицы {table}, на которую здесь ссылаются, удалена. Добавьте её и запустите блокнот заново.'
  ],
  'save.whereWithoutReplace': [
    '`where` says which stored rows a replace stands for. To save fewer rows, put a filter step before this cell.',
    '`where` указывает, какие хранимые строки заменяются в режиме replace. Чтобы сохранить меньше строк, поставьте перед ячейкой шаг-фильтр.'
  ],
  'save.nothingDeleted': [
    'Nothing was deleted from {table}, because some incoming rows were set aside and may be among its rows.',
    'Из {table} ничего не удалено: часть входящих строк отложена, и они могут быть среди хранимых.'
  ],
  'save.emptyReplace': [
    'No rows came in, so the replace would delete {count} {count|row|rows} of {table}. If that is meant, turn on `allowEmpty`.',
    'На входе нет строк, и замена удалила бы из {table} строк: {count}. Если так и задумано, включите `allowEmpty`.'
  ],
  'save.advice': ['{count} {count|row|rows}, first row {row}: {cause}', 'Строк: {count}, первая из них {row}: {cause}'],
  'save.dry': ['Not saved to {table}, only shown: {counts}', 'В {table} не сохранено, только показано. {counts}'],
  'counts.skipped': ['{before}, {count} skipped', '{before}, пропущено: {count}'],
  'counts.rejected': ['{before}, {count} rejected', '{before}, отклонено: {count}'],
  'counts.deleted': ['{before}, {count} deleted', '{before}, удалено: {count}']
} as const satisfies Dictionary;
