import type { Dictionary } from './message';

export const steps = {
  'step.tooManyRows': [
    'This step would make more than {limit} rows. Check its keys, or filter the rows first.',
    'Этот шаг создал бы больше {limit} строк. Проверьте его ключи или сначала отфильтруйте строки.'
  ],
  'step.typed': ['{name} ({type})', '{name} ({type})'],
  'step.typesDiffer': [
    '{first} and {second} have different types. Convert one with a formula step first.',
    'У {first} и {second} разные типы. Сначала преобразуйте одно из полей шагом с формулой.'
  ],
  'step.ignored': ['{count} {count|error was|errors were} ignored. {cause}', 'Пропущено ошибок: {count}. {cause}'],
  'step.ignoresAndRejects': [
    'A step can ignore errors or set rows aside, but not both.',
    'Шаг может либо пропускать ошибки, либо откладывать строки, но не то и другое сразу.'
  ],
  'step.rejectsAfterMerge': [
    'After a step of the kind {kind}, rows cannot be traced to the cell’s input, so they could not be replayed. Move this step to a new transform cell.',
    'После шага {kind} строки нельзя связать со входом ячейки, а значит, и загрузить повторно. Перенесите этот шаг в новую ячейку преобразования.'
  ],
  'counts.ignored': ['{before}, {count} {count|error|errors} ignored', '{before}, пропущено ошибок: {count}'],
  'check.notTrue': ['The check {formula} does not hold.', 'Проверка {formula} не пройдена.'],
  'lookup.ambiguous': [
    '{count} rows of {table} match “{key}”. Match on more attributes, or say which to take with `several`.',
    'В таблице {table} со значением «{key}» совпадает строк: {count}. Сопоставляйте по большему числу атрибутов или укажите в `several`, какую брать.'
  ],
  'join.noKey': ['Choose the fields that must agree.', 'Выберите поля, которые должны совпадать.'],
  'join.crossOn': [
    'A cross join pairs every row with every other. Remove `on`, or choose another type.',
    'Перекрёстное соединение сочетает каждую строку с каждой. Уберите `on` или выберите другой тип.'
  ],
  'join.nameTaken': [
    'Both sides have a field “{name}”. Give a prefix, or choose the fields to add.',
    'Поле «{name}» есть с обеих сторон. Задайте префикс или выберите, какие поля добавить.'
  ],
  'aggregate.noField': ['Name the field in `of`.', 'Укажите поле в `of`.'],
  'aggregate.notNumber': [
    'Only numbers can be added up, and {name} has the type “{type}”.',
    'Складывать можно только числа, а у поля {name} тип «{type}».'
  ],
  'pivot.several': [
    'The row “{key}” has several different values for {name}. Group by more fields, or choose how to combine them.',
    'В строке «{key}» несколько разных значений для {name}. Группируйте по большему числу полей или выберите, как их объединить.'
  ],
  'pivot.unlisted': [
    'These values of {field} have no column, and were left out: {names}. Add them to the columns, or filter them out first.',
    'Для этих значений поля {field} нет столбца, и они пропущены: {names}. Добавьте их в столбцы или сначала отфильтруйте.'
  ],
  'fill.notDate': [
    'The calendar needs a date, and {name} has the type “{type}”.',
    'Для календаря нужна дата, а у поля {name} тип «{type}».'
  ],
  'fill.noDate': [
    'A row has no {name}, so it has no place in the calendar. Filter such rows out first.',
    'У строки не заполнено поле {name}, и ей нет места в календаре. Сначала отфильтруйте такие строки.'
  ],
  'fill.twice': [
    'There are two different rows for {key}. Remove one, or name the fields that tell the series apart.',
    'Для {key} есть две разные строки. Уберите одну или укажите поля, по которым различаются ряды.'
  ],
  'fill.unfilled': [
    '{count} {count|day has|days have} no row, being more than {limit} {limit|day|days} after the last one. The first is {key}.',
    'Дней без строки: {count}; от последней строки их отделяет больше {limit} {limit|дня|дней|дней}. Первый из них: {key}.'
  ]
} as const satisfies Dictionary;
