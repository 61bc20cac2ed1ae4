import type { Dictionary } from './message';

export const formats = {
  'bytes.tooLarge': [
    'The data is larger than the limit of {limit} MB. Ask for less at a time, or split the file.',
    'Объём данных превышает предел в {limit} МБ. Запрашивайте меньше за раз или разделите файл.'
  ],
  'bytes.unknownEncoding': [
    '“{encoding}” is not an encoding that can be read. Set the cell’s encoding, such as utf-8 or windows-1251.',
    'Кодировку «{encoding}» прочитать нельзя. Укажите у ячейки encoding, например utf-8 или windows-1251.'
  ],
  'bytes.wrongEncoding': [
    'The bytes are not {encoding} text. Set the cell’s encoding to the real one, such as utf-8, windows-1251 or utf-16le.',
    'Байты не являются текстом в {encoding}. Укажите у ячейки настоящую кодировку (encoding), например utf-8, windows-1251 или utf-16le.'
  ],
  'xml.empty': ['There is no XML here: the data is empty.', 'XML отсутствует: данные пусты.'],
  'xml.html': [
    'An HTML page came in place of XML: “{text}”. The address may be wrong, or the service may be turning robots away.',
    'Вместо XML пришла HTML-страница: «{text}». Возможно, адрес неверен или сервис не пускает роботов.'
  ],
  'xml.notXml': ['This is not XML. It begins: “{text}”.', 'Это не XML. Начало данных: «{text}».'],
  'xml.cutOff': [
    'The XML is cut off: it ends at line {line}, column {column}, with elements still open.',
    'XML оборван: он заканчивается на строке {line}, в позиции {column}, а элементы не закрыты.'
  ],
  'xml.malformed': [
    'The XML is not well formed at line {line}, column {column}: {detail}.',
    'Ошибка в XML на строке {line}, в позиции {column}: {detail}.'
  ],
  'xml.entities': [
    'The XML declares entities, which Loadbook does not expand. Remove them from its DOCTYPE.',
    'В XML объявлены сущности, а Loadbook их не раскрывает. Уберите их из DOCTYPE.'
  ],
  'xml.tooDeep': ['The XML is nested more than {limit} deep.', 'Вложенность XML глубже {limit} уровней.'],
  'path.invalid': [
    '“{path}” is not a path. Paths are made of a/b, //a, @a, .., . and *; to pick among rows, use a filter step.',
    '«{path}» — не путь. Пути состоят из a/b, //a, @a, .., . и *; чтобы отобрать строки, используйте шаг filter.'
  ],
  'path.severalValues': [
    'The path {path} finds different values, “{first}” and “{second}”. Make it more exact.',
    'Путь {path} находит разные значения: «{first}» и «{second}». Уточните его.'
  ],
  'path.notValue': [
    'The path {path} finds an element that holds other elements. Name one of them.',
    'Путь {path} находит элемент, внутри которого другие элементы. Укажите один из них.'
  ],
  'soap.fault': ['The service answered with a fault: {text} ({code})', 'Сервис ответил ошибкой: {text} ({code})'],
  'soap.noEnvelope': [
    'The reply is not a SOAP envelope: its root is <{root}>. Check the address.',
    'Ответ — не конверт SOAP: его корень <{root}>. Проверьте адрес.'
  ],
  'template.unknown': [
    'The placeholder {name} is not a parameter of the cell or the notebook.',
    'Подстановка {name} не является параметром ячейки или блокнота.'
  ],
  'template.position': [
    'The placeholder {name} stands in a tag or a comment. Put it in an element’s text or an attribute’s quotes.',
    'Подстановка {name} стоит в теге или комментарии. Поместите её в текст элемента или в кавычки атрибута.'
  ],
  'template.xmlCharacter': [
    'The value of {name} has a control character, which XML cannot carry.',
    'В значении {name} есть управляющий символ, недопустимый в XML.'
  ],
  'template.path': [
    '“{value}” cannot stand for {name} in an address: it would lead to another path.',
    '«{value}» нельзя подставить в адрес как {name}: получится другой путь.'
  ]
} as const satisfies Dictionary;
