import type { Dictionary } from './message';

export const registry = {
  'view.notDates': [
    'A relative range needs a column of dates. Use `from` and `to` here.',
    'Относительному периоду нужен столбец с датами. Здесь используйте `from` и `to`.'
  ],
  'view.notNumbers': [
    '`{field}` does not hold numbers. Choose a field that does.',
    'В `{field}` не числа. Выберите числовое поле.'
  ],
  'view.pivotClash': [
    'The pivot has two values for {cell}: {first} and {second}. Filter the rows, to one base currency say, add a field to its rows, or choose a total.',
    'В сводной таблице два значения для {cell}: {first} и {second}. Отфильтруйте строки (например, по базовой валюте), добавьте поле в строки или выберите итог.'
  ],
  'view.pivotWide': [
    '`{field}` has over {limit} values, too many for columns. Filter the rows, or choose another field.',
    'У `{field}` больше {limit} значений — слишком много для столбцов. Отфильтруйте строки или выберите другое поле.'
  ]
} as const satisfies Dictionary;
