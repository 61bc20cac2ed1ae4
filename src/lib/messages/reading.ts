import type { Dictionary } from './message';

export const reading = {
  'at.page': ['Page {page}: {cause}', 'Страница {page}: {cause}'],
  'at.sheetRow': ['Sheet “{sheet}”, row {row}: {cause}', 'Лист «{sheet}», строка {row}: {cause}'],
  'at.heldIn': ['In {field} of the input’s row {row}: {cause}', 'В поле {field} входной строки {row}: {cause}'],
  'extract.badDelimiter': [
    'The delimiter is one character other than a quote, or the word tab.',
    'Разделитель — один символ, кроме кавычки, или слово tab.'
  ],
  'extract.noRowsPath': [
    'Choose the collection that gives the rows, or write its path.',
    'Выберите коллекцию, из которой берутся строки, или укажите её путь.'
  ],
  'extract.needsFrom': [
    'The input is rows, not a reply or a file. Set from to the field that holds the document, or set input to another cell.',
    'На входе строки, а не ответ или файл. Укажите в from поле с документом или в input другую ячейку.'
  ],
  'extract.keptTwice': [
    '“{name}” is both kept and extracted. Rename the extracted field.',
    'Поле «{name}» и переносится, и извлекается. Переименуйте извлекаемое.'
  ],
  'extract.nothingHeld': [
    'No row of the input has a document in {field}.',
    'Ни в одной входной строке нет документа в поле {field}.'
  ],
  'extract.withRejected': ['{read}, {count} set aside', '{read}, отложено: {count}'],
  'extract.emptyFile': ['The data is empty: it has not even headings.', 'Данные пусты: нет даже заголовков.'],
  'extract.onlyHeadings': ['There are no rows below the headings.', 'Под заголовками нет строк.'],
  'extract.noHeader': [
    'The data ends before the line that header names. Set it to the line of the headings.',
    'Данные заканчиваются раньше строки, указанной в header. Укажите строку с заголовками.'
  ],
  'extract.noColumn': [
    'There is no column “{heading}”. The headings are: {known}. Set the field’s path to one of them or, if these are not the headings, set header or delimiter.',
    'Нет столбца «{heading}». Заголовки: {known}. Укажите один из них в path поля, а если это не заголовки — задайте header или delimiter.'
  ],
  'extract.columnTwice': [
    'Two columns are headed “{heading}”. Set the field’s path to "#{first}" or "#{second}".',
    'У двух столбцов заголовок «{heading}». Укажите в path поля "#{first}" или "#{second}".'
  ],
  'extract.ragged': [
    'The row “{text}” has {count} {count|value|values}, not {expected}. Put a value that holds the delimiter in quotes; to leave out closing lines, set footer.',
    'В строке «{text}» значений: {count}, а нужно {expected}. Значение с разделителем заключите в кавычки; чтобы пропустить последние строки, задайте footer.'
  ],
  'extract.noSheet': [
    'The workbook has no sheet “{sheet}”. It has: {known}.',
    'В книге нет листа «{sheet}». Есть: {known}.'
  ],
  'extract.openSheet': [
    'Several sheets could be meant: {known}. Set sheet to one of them.',
    'Подходят несколько листов: {known}. Укажите один из них в sheet.'
  ]
} as const satisfies Dictionary;
