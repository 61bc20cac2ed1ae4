import type { Dictionary } from './phrases';

export const http = {
  'multipart.cutOff': [
    'The multipart reply stops before its closing boundary.',
    'Составной ответ (multipart) обрывается до закрывающей границы.'
  ],
  'multipart.malformed': [
    'The reply calls itself multipart, but its parts cannot be read.',
    'Ответ объявлен составным (multipart), но его части не удаётся прочитать.'
  ],
  'multipart.noPart': [
    'The multipart reply refers to a part “{id}” that it lacks.',
    'Составной ответ (multipart) ссылается на часть «{id}», которой в нём нет.'
  ],
  'multipart.encoding': [
    'A part of the reply is in the transfer encoding {encoding}, which cannot be read.',
    'Часть ответа передана в кодировании {encoding}, которое не поддерживается.'
  ],
  'paging.notFound': [
    'Page {page} was answered with status 404. If the service ends its list so, tick “Status 404 follows the last page” (`endsWith404`) under Paging. {cause}',
    'На запрос страницы {page} пришёл статус 404. Если сервис так заканчивает список, отметьте «После последней страницы — статус 404» (`endsWith404`) в разделе «Страницы». {cause}'
  ],
  'paging.endsWith404': ['Status 404 follows the last page', 'После последней страницы — статус 404'],
  'paging.distinct': ['No two items are alike', 'Одинаковых записей не бывает'],
  'paging.twice': [
    'Page {page} repeats an item, so the list or its order changed while it was read, and other items may be missed. Run again. If it happens again, have the service sort the list by a unique key.',
    'На странице {page} повторяется запись: пока список читался, он или его порядок изменился, и другие записи могли пропасть. Повторите запуск. Если это случится снова, задайте сервису сортировку по уникальному ключу.'
  ],
  'auth.timestamp': ['Add a Timestamp', 'Добавлять метку времени (Timestamp)']
} as const satisfies Dictionary;
