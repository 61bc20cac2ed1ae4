import type { Phrases } from './phrases';

export const wsdl = {
  'wsdl.notWsdl': [
    'This is not a WSDL: its root is <{root}>. A service usually gives its WSDL at its own address followed by ?WSDL.',
    'Это не WSDL: корневой элемент — <{root}>. Обычно сервис отдаёт WSDL по своему адресу с ?WSDL на конце.'
  ],
  'wsdl.version2': [
    'This is WSDL 2.0 (<{root}>), and only WSDL 1.1 is read. Look for the service’s 1.1 description, or write the envelope by hand.',
    'Это WSDL 2.0 (<{root}>), а читается только WSDL 1.1. Найдите описание версии 1.1 или напишите конверт вручную.'
  ],
  'wsdl.tooMany': ['The WSDL imports more than {limit} documents.', 'WSDL импортирует больше {limit} документов.'],
  'wsdl.noOperations': ['The WSDL has no SOAP operations. {cause}', 'В WSDL нет операций SOAP. {cause}'],
  'wsdl.importMissing': [
    'The WSDL imports {location}, which was not given. Choose that file together with the WSDL, or the drafts will lack what it defines.',
    'WSDL импортирует {location}, а такого файла нет. Выберите его вместе с WSDL, иначе в заготовках не будет описанного в нём.'
  ],
  'wsdl.importFailed': [
    'The import {location} could not be read, so the drafts lack what it defines. {cause}',
    'Не удалось прочитать импорт {location}, поэтому в заготовках нет описанного в нём. {cause}'
  ],
  'wsdl.closed': ['The WSDL is no longer open. Read it again.', 'WSDL больше не открыт. Прочитайте его снова.'],

  'wsdl.open': ['From a WSDL…', 'Из WSDL…'],
  'wsdl.title': ['Draft from a WSDL', 'Заготовка из WSDL'],
  'wsdl.address': ['WSDL address', 'Адрес WSDL'],
  'wsdl.read': ['Read', 'Прочитать'],
  'wsdl.files': ['Choose files…', 'Выбрать файлы…'],
  'wsdl.lead': [
    'Give the address, or choose the WSDL together with the schemas that it imports.',
    'Укажите адрес или выберите файл WSDL вместе со схемами, которые он импортирует.'
  ],
  'wsdl.reading': ['Reading…', 'Чтение…'],
  'wsdl.port': ['Port', 'Порт'],
  'wsdl.search': ['Search operations', 'Поиск операций'],
  'wsdl.operations': ['Operations', 'Операции'],
  'wsdl.nothingFound': ['No operation matches.', 'Подходящих операций нет.'],
  'wsdl.envelope': ['Drafted envelope', 'Заготовка конверта'],
  'wsdl.withExtract': [
    'Also add an extract cell with {count} {count|field|fields}',
    'Добавить и ячейку извлечения, полей: {count}'
  ],
  'wsdl.replaceExtract': [
    'Replace the rows and fields of “{name}” with this operation’s {count} {count|field|fields}',
    'Заменить строки и поля ячейки «{name}» на поля этой операции: {count}'
  ],
  'wsdl.clearExtract': ['Clear the rows and fields of “{name}”', 'Очистить строки и поля ячейки «{name}»'],
  'wsdl.noExtract': [
    'The schema does not name this reply’s fields. Send the request, then pick them in an extract cell.',
    'Схема не описывает поля этого ответа. Отправьте запрос и выберите их в ячейке извлечения.'
  ],
  'wsdl.use': ['Use this operation', 'Использовать операцию']
} as const satisfies Phrases;
