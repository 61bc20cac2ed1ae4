import type { Phrases } from './phrases';

export const services = {
  'request.badAddress': [
    'The address must start with http://, https:// or ftp:// and a host, with no password or placeholder before the path.',
    'Адрес должен начинаться с http://, https:// или ftp:// и имени сервера, без пароля и подстановок до начала пути.'
  ],
  'request.redirected': [
    'The POST was redirected (status {status}) to {url}. Following would drop its body. If the service has moved, put that address in the cell. If the result is there, tick “Redirects to its result” (`redirectsToResult`).',
    'POST перенаправлен (статус {status}) на {url}. При переходе тело запроса пропало бы. Если сервис переехал, укажите этот адрес в ячейке. Если там лежит результат, отметьте «Перенаправляет к результату» (`redirectsToResult`).'
  ],
  'request.cutRow': [
    'The reply stops without ending its last line, and has no length to check, so it may be cut short. In the browser, call the service through `loadbook serve`, which can check more. If the service always ends so, tick “Take the reply as whole” (`assumeWhole`) under “Timeout and attempts”.',
    'Последняя строка ответа не закончена, а длину проверить нельзя, поэтому он может быть оборван. В браузере вызывайте сервис через `loadbook serve`: он проверяет больше. Если сервис всегда так заканчивает ответ, отметьте «Считать ответ полным» (`assumeWhole`) в разделе «Тайм-аут и повторы».'
  ],
  'request.mayBeCut': [
    'The reply has no length to check, so it may be cut short, and “{save}” deletes stored rows by it. In the browser, call the service through `loadbook serve`, which can check more. Otherwise choose a save mode that deletes nothing, or tick “Take the reply as whole” (`assumeWhole`) under “Timeout and attempts”.',
    'Длину ответа проверить нельзя, поэтому он может быть оборван, а «{save}» удаляет по нему сохранённые строки. В браузере вызывайте сервис через `loadbook serve`: он проверяет больше. Иначе выберите режим сохранения без удаления или отметьте «Считать ответ полным» (`assumeWhole`) в разделе «Тайм-аут и повторы».'
  ],
  'request.morePages': [
    'The reply links to a next page, so it is only a part of the list. Under Paging, choose “by next link”. If one page is all that you want, tick “Take the reply as whole” (`assumeWhole`) under “Timeout and attempts”.',
    'В ответе есть ссылка на следующую страницу, то есть это лишь часть списка. В разделе «Страницы» выберите «по ссылке на следующую». Если нужна только одна страница, отметьте «Считать ответ полным» (`assumeWhole`) в разделе «Тайм-аут и повторы».'
  ],
  'soap.noTarget': [
    '<{name}> refers to the value “{id}”, which the reply does not hold. Ask the service’s owner to check the reply.',
    '<{name}> ссылается на значение «{id}», которого нет в ответе. Попросите владельца сервиса проверить ответ.'
  ],
  'soap.tangled': [
    'The reply’s values refer to one another too many times to be laid out. Ask for less at a time.',
    'Значения ответа ссылаются друг на друга слишком много раз, и их нельзя развернуть. Запрашивайте меньше за раз.'
  ],
  'paging.read': [
    '{count} {count|page|pages}, {size} {size|byte|bytes}',
    '{count} {count|страница|страницы|страниц}, {size} {size|байт|байта|байт}'
  ],
  'paging.elsewhere': [
    'The next link leads to {link}, and only links to {origin} are followed.',
    'Ссылка на следующую страницу ведёт на {link}, а выполняются только ссылки на {origin}.'
  ],
  'paging.linkHidden': [
    'The browser was shown no Link header, and may be hiding it, so there could be more pages. Call this service through the proxy: see the Connection page.',
    'Браузеру не виден заголовок Link; возможно, он скрыт и страниц больше. Вызывайте этот сервис через прокси: см. страницу «Подключение».'
  ],
  'http.noRows': [
    'Write {placeholder} where the rows belong.',
    'Запишите {placeholder} там, где должны стоять строки.'
  ],
  'http.notXmlName': [
    '“{name}” cannot be the name of an XML element. Rename it in a transform cell.',
    '«{name}» не может быть именем элемента XML. Переименуйте поле в ячейке преобразования.'
  ],
  'http.alsoSends': [
    'It would send `{name}` to the service too. To keep that back, first choose its “Fields to send”.',
    'Она стала бы отправлять сервису и `{name}`. Чтобы этого не было, сначала выберите в ней «Отправляемые поля».'
  ],
  'http.batch': ['Rows {from}–{to} to {origin}', 'Строки {from}–{to} на {origin}'],
  'http.stopped': [
    '{what} failed, with {count} {count|row|rows} sent before. {cause}',
    '{what}: ошибка; до этого отправлено строк: {count}. {cause}'
  ],
  'http.sent': [
    'Sent {count} {count|row|rows} to {origin} in {requests} {requests|request|requests}',
    'На {origin} отправлено строк: {count}, запросов: {requests}'
  ],
  'http.wouldSend': [
    'Would send {count} {count|row|rows} to {origin} in {requests} {requests|request|requests}',
    'На {origin} было бы отправлено строк: {count}, запросов: {requests}'
  ],
  'http.redirected': [
    '{origin} answered with a redirect, so it is not known whether it took the data. Check there, and put the final address in the cell.',
    '{origin} ответил перенаправлением, поэтому неизвестно, приняты ли данные. Проверьте это и укажите в ячейке конечный адрес.'
  ],

  'request.method': ['Method', 'Метод'],
  'request.url': ['URL', 'Адрес'],
  'request.format': ['Request format', 'Формат запроса'],
  'request.format.none': ['No body', 'Без тела'],
  'request.format.form': ['Form', 'Форма'],
  'request.format.text': ['Text', 'Текст'],
  'request.replyFormat': ['Reply format', 'Формат ответа'],
  'request.replyFormat.auto': ['As the extract reads it', 'Как в ячейке извлечения'],
  'request.replyFormat.other': ['CSV, Excel or other', 'CSV, Excel или иной'],
  'request.action': ['SOAP action', 'Действие SOAP'],
  'request.body': ['Body', 'Тело'],
  'request.bodyHint': [
    'Write `{example}` where a value belongs. It is escaped for its place.',
    'Запишите `{example}` там, где нужно значение. Оно экранируется автоматически.'
  ],
  'request.parameterName': ['Name of parameter {number}', 'Имя параметра {number}'],
  'request.parameterPlace': ['Place of {name}', 'Место {name}'],
  'request.parameterValue': ['Value of {name}', 'Значение {name}'],
  'request.removeNamed': ['Remove {name}', 'Убрать {name}'],
  'request.addParameter': ['Add a parameter', 'Добавить параметр'],
  'request.nameTaken': ['The name {name} is already in this list.', 'Имя {name} уже есть в этом списке.'],
  'request.optional': ['optional', 'необязательный'],
  'request.in.body': ['in the body', 'в теле'],
  'request.in.query': ['in the query', 'в строке запроса'],
  'request.in.path': ['in the path', 'в пути'],
  'request.in.header': ['in a header', 'в заголовке'],
  'request.headers': ['Headers', 'Заголовки'],
  'request.headerName': ['Name of header {number}', 'Имя заголовка {number}'],
  'request.headerValue': ['Value of header {name}', 'Значение заголовка {name}'],
  'request.addHeader': ['Add a header', 'Добавить заголовок'],
  'request.headerSecret': [
    'A header is stored in the notebook, and exported with it. Put a key or a password under Authentication.',
    'Заголовок хранится в блокноте и выгружается вместе с ним. Ключ или пароль задайте в разделе «Аутентификация».'
  ],
  'request.limits': ['Timeout and attempts', 'Тайм-аут и повторы'],
  'request.timeout': ['Timeout, seconds', 'Ожидание, секунд'],
  'request.attempts': ['Attempts for a call', 'Попыток на вызов'],
  'request.perSecond': ['Requests a second, at most', 'Запросов в секунду, не больше'],
  'request.repeatable': ['Safe to repeat', 'Можно повторять'],
  'request.repeatableHint': [
    'Tick this if sending the call twice does no harm. It is then tried again after a broken connection.',
    'Отметьте, если повторная отправка вызова безвредна. Тогда после обрыва связи он повторяется.'
  ],
  'request.redirectsToResult': ['Redirects to its result', 'Перенаправляет к результату'],
  'request.redirectsToResultHint': [
    'Tick this if the service acts on the POST and then redirects to the answer, which is fetched with a GET.',
    'Отметьте, если сервис выполняет POST и затем перенаправляет к ответу, который забирается запросом GET.'
  ],
  'request.assumeWhole': ['Take the reply as whole', 'Считать ответ полным'],
  'request.assumeWholeHint': [
    'Accepts a reply that cannot be shown to be whole. If it was cut short, rows are lost.',
    'Принимает ответ, полноту которого нельзя проверить. Если он оборван, строки пропадут.'
  ],
  'request.send': ['Send the request', 'Отправить запрос'],
  'request.paste': ['Paste a reply…', 'Вставить ответ…'],
  'request.pasteTitle': ['Paste a reply', 'Вставить ответ'],
  'request.pasteLead': [
    'The cells below are previewed on this text, so you can design them with the service out of reach. A run always asks the service.',
    'Ячейки ниже показывают результат по этому тексту, так что их можно настроить без доступа к сервису. При запуске всегда вызывается сервис.'
  ],
  'request.pasteText': ['Text of the reply', 'Текст ответа'],
  'request.pasteUse': ['Use this reply', 'Использовать ответ'],
  'request.pasted': ['pasted reply', 'вставленный ответ'],
  'request.tree': ['Tree', 'Дерево'],
  'request.raw': ['Raw', 'Как есть'],
  'request.size': ['{size} {size|byte|bytes}', '{size} {size|байт|байта|байт}'],
  'request.ftp': ['Download `{url}`', 'Скачать `{url}`'],
  'request.paged': ['Read every page, {by}', 'Прочитать все страницы: {by}'],
  'request.authenticated': ['Authenticate with the secret `{name}`', 'Аутентификация секретом `{name}`'],
  'paging.title': ['Paging', 'Страницы'],
  'paging.by': ['Pages follow', 'Переход к следующей'],
  'paging.by.none': ['one page only', 'только одна страница'],
  'paging.by.page': ['by page number', 'по номеру страницы'],
  'paging.by.offset': ['by offset', 'по смещению'],
  'paging.by.cursor': ['by cursor', 'по курсору'],
  'paging.by.link': ['by next link', 'по ссылке на следующую'],
  'paging.param': ['Paging parameter', 'Параметр страниц'],
  'paging.paramHint': [
    'Added to the query, unless it has a placeholder.',
    'Добавляется в строку запроса, если для него нет подстановки.'
  ],
  'paging.first': ['First value', 'Первое значение'],
  'paging.next.cursor': ['Path of the next cursor', 'Путь к следующему курсору'],
  'paging.next.link': ['Path of the next link', 'Путь к следующей ссылке'],
  'paging.linkHeader': ['the Link header', 'заголовок Link'],
  'paging.items': ['Path of a page’s items', 'Путь к записям страницы'],
  'paging.itemsDefault': ['the extract’s rows', 'строки извлечения'],
  'paging.total': ['Path of the total count', 'Путь к общему числу'],
  'paging.pages': ['Path of the page count', 'Путь к числу страниц'],
  'paging.more': ['Path of the “has more” flag', 'Путь к признаку «есть ещё»'],
  'paging.maxPages': ['Pages, at most', 'Страниц, не больше'],
  'http.format': ['Rows as', 'Формат строк'],
  'http.batchSize': ['Rows in a request', 'Строк в запросе'],
  'http.element': ['Element of a row', 'Элемент строки'],
  'http.fields': ['Fields to send', 'Отправляемые поля'],
  'http.wrapping': ['Body and parameters', 'Тело и параметры'],
  'http.bodyHint': [
    '`{rows}` is the batch. With one row in a request, `{row}` is that row, and each field has a placeholder of its name, in the URL too.',
    '`{rows}` — пакет строк. Если в запросе одна строка, `{row}` — эта строка, а у каждого поля есть подстановка с его именем, в том числе в адресе.'
  ],
  'http.sentence': [
    'Send the rows to `{url}`, {batch} in a request',
    'Отправить строки на `{url}`, по {batch} в запросе'
  ],
  'http.firstRequest': ['The request', 'Запрос'],

  'paging.nestedIn': [
    'The extract’s rows lie inside another list, so they cannot count a page. Give `{path}` as the path of a page’s items.',
    'Строки извлечения вложены в другой список, поэтому по ним нельзя считать записи страницы. Укажите `{path}` как путь к записям страницы.'
  ],
  'paging.useItems': ['Use “{path}” and send again', 'Указать «{path}» и отправить снова'],
  'paging.nested': [
    'The extract’s rows lie inside another list, so they cannot count a page. Give the path of a page’s items.',
    'Строки извлечения вложены в другой список, поэтому по ним нельзя считать записи страницы. Укажите путь к записям страницы.'
  ],
  'paging.errorPage': [
    'In place of page {page} the service sent an error: {text}',
    'Вместо страницы {page} сервис прислал ошибку: {text}'
  ],

  'request.parameters': ['Parameters', 'Параметры'],

  'request.sent': ['Sent', 'Отправлено'],

  'http.ifRun': ['If run now', 'Если запустить сейчас'],

  'paging.firstOnly': ['First page only', 'Только первая страница'],
  'paging.needsFormat': [
    'The pages cannot be followed until the reply’s format is known to be XML or JSON. Send the request to get the first page, and pick its rows in an extract cell below.',
    'Страницы нельзя перебрать, пока не известно, что ответ в формате XML или JSON. Отправьте запрос, чтобы получить первую страницу, и выберите её строки в ячейке извлечения ниже.'
  ],
  'paging.needsItems': [
    'The pages cannot be followed until their items are known. Send the request to get the first page, and pick its rows in an extract cell below.',
    'Страницы нельзя перебрать, пока не известны их записи. Отправьте запрос, чтобы получить первую страницу, и выберите её строки в ячейке извлечения ниже.'
  ],
  'paging.ceiling': [
    'There is still more after {limit} {limit|page|pages}, so nothing was passed on. Raise “Pages, at most” (`maxPages`), or ask for larger pages.',
    'После {limit} {limit|страницы|страниц|страниц} данные не закончились, поэтому дальше ничего не передано. Увеличьте «Страниц, не больше» (`maxPages`) или размер страницы.'
  ],
  'paging.repeats': [
    'Page {page} repeats page {same}. Check the name of the paging parameter. If the service repeats its last page, give the path of its total count, page count or “has more” flag.',
    'Страница {page} повторяет страницу {same}. Проверьте имя параметра страниц. Если сервис повторяет последнюю страницу, укажите путь к общему числу, числу страниц или признаку «есть ещё».'
  ],
  'paging.short': [
    'The pages ended after {count} of {total} items. Check the first value and the paths under Paging, or run again if the list was changing.',
    'Страницы закончились после {count} из {total} записей. Проверьте первое значение и пути в разделе «Страницы» или повторите запуск, если список менялся.'
  ],
  'paging.noNext': [
    'Page {page} says that there is more, but gives no way to it. Check the paths under Paging.',
    'Страница {page} сообщает, что есть продолжение, но не ведёт к нему. Проверьте пути в разделе «Страницы».'
  ],
  'paging.absent': [
    '{key}: page {page} has nothing at “{path}”. A path’s steps are parted by slashes, as in `meta/total`.',
    '{key}: на странице {page} нет ничего по пути «{path}». Шаги пути разделяются косой чертой, например `meta/total`.'
  ],
  'paging.notCount': ['{key}: “{text}” is not a count.', '{key}: «{text}» — не количество.'],
  'paging.dottedPath': [
    'Page {page} has nothing at “{path}”, but has a value at “{meant}”. Write the path with slashes.',
    'На странице {page} нет ничего по пути «{path}», но есть значение по пути «{meant}». Запишите путь через косую черту.'
  ],
  'paging.needsFirst': [
    'Give the number of the service’s first page, 0 or 1, as “First value” (`first`). In the request’s form, “Find by trying the service” fills it in.',
    'Укажите номер первой страницы сервиса, 0 или 1, в поле «Первое значение» (`first`). В форме запроса его заполняет кнопка «Определить по сервису».'
  ],
  'paging.overlaps': [
    'Page 2 begins with the last item of page 1, so the service probably counts from 1. Set “First value” (`first`) to 1, or to 0 if the item is really there twice.',
    'Страница 2 начинается с последней записи страницы 1: вероятно, сервис считает с 1. Укажите «Первое значение» (`first`) 1 или, если запись действительно повторяется, 0.'
  ],
  'paging.unproven': [
    'Page 1 has nothing at “{path}”, and nothing shows that it is the whole list. It also holds: {others}. If one of these leads on, give its path. If not, give the path of the total count or the “has more” flag, or tick “The last page leaves it out” (`nextOptional`).',
    'На странице 1 нет ничего по пути «{path}», и ничто не показывает, что это весь список. В ней также есть: {others}. Если что-то из этого ведёт дальше, укажите его путь. Если нет, укажите путь к общему числу или признаку «есть ещё» либо отметьте «На последней странице его нет» (`nextOptional`).'
  ],
  'paging.nextOptional': ['The last page leaves it out', 'На последней странице его нет'],
  'paging.fillFirst': [
    'Press “Find by trying the service”, or fill in 0 or 1.',
    'Нажмите «Определить по сервису» или укажите 0 или 1.'
  ],
  'paging.itemsOptional': ['An empty page leaves the list out', 'На пустой странице нет списка'],
  'paging.noList': [
    'Page {page} has no list of items, so nothing shows that the list has ended. If the service ends its list so, tick “An empty page leaves the list out” (`itemsOptional`) under Paging.',
    'На странице {page} нет списка записей, и ничто не показывает, что он закончился. Если сервис так заканчивает список, отметьте «На пустой странице нет списка» (`itemsOptional`) в разделе «Страницы».'
  ],
  'paging.otherPage': [
    'Page {page} has no items, and says: {text}. If that is an error, run again once it is dealt with. If the service ends its list so, press “This is how the list ends” in the cell (`endValues: {entries}`).',
    'На странице {page} нет записей, вместо них: {text}. Если это ошибка, устраните её и повторите запуск. Если сервис так заканчивает список, нажмите в ячейке «Так заканчивается список» (`endValues: {entries}`).'
  ],
  'paging.endValues': ['What an empty page may say', 'Что может быть на пустой странице'],
  'paging.endValuesHint': [
    'path=text, or a path alone for any text',
    'путь=текст или только путь, если текст может быть любым'
  ],
  'paging.acceptEnd': ['This is how the list ends', 'Так заканчивается список'],
  'paging.fromZero': [
    'The service counts from 0, and has items there that a start from 1 leaves out. Set “First value” (`first`) to 0 or, to leave them out, tick “Do not check position 0” (`firstSure`).',
    'Сервис считает с 0, и там есть записи, которые при начале с 1 пропадают. Укажите «Первое значение» (`first`) 0 или, если они не нужны, отметьте «Не проверять позицию 0» (`firstSure`).'
  ],
  'paging.firstSure': ['Do not check position 0', 'Не проверять позицию 0'],
  'paging.startAtZero': ['Start from 0', 'Начинать с 0'],
  'paging.owed': [
    'Page {page} has no list of items, though the earlier pages said that there is more. Run again.',
    'На странице {page} нет списка записей, хотя предыдущие страницы сообщали о продолжении. Повторите запуск.'
  ],
  'paging.changed': [
    'The total count went from {before} to {after} while the pages were read, so items may be missed or doubled. Run again.',
    'Пока читались страницы, общее число записей изменилось с {before} на {after}, поэтому записи могли пропасть или повториться. Повторите запуск.'
  ],
  'paging.find': ['Find by trying the service', 'Определить по сервису'],
  'paging.finding': ['Trying the service…', 'Опрашиваем сервис…'],
  'paging.foundBoth': [
    'The service counts from {first}, and gives its total count at `{total}`.',
    'Сервис считает с {first}, общее число записей — по пути `{total}`.'
  ],
  'paging.foundFirst': [
    'The service counts from {first}. No total count was found.',
    'Сервис считает с {first}. Общее число записей не найдено.'
  ],
  'paging.nothingToTry': [
    'The service gave no items at 0 or at 1. Try with parameters that give some, or give the path of a page’s items.',
    'Сервис не вернул записей ни для 0, ни для 1. Задайте параметры, при которых записи есть, или укажите путь к записям страницы.'
  ],
  'paging.allAlike': [
    'The service gives the same items whether “{param}” is 0, 1 or 2. Check the name of the paging parameter, or try with a list of several pages.',
    'Сервис отдаёт одни и те же записи, когда «{param}» равен 0, 1 и 2. Проверьте имя параметра страниц или попробуйте на списке из нескольких страниц.'
  ],
  'paging.firstUntried': [
    'If the service counts from 0, a run that starts from 1 fails. Try the service to be sure.',
    'Если сервис считает с 0, запуск с 1 завершится ошибкой. Определите значение по сервису.'
  ],
  'paging.firstPage': ['0 or 1', '0 или 1'],
  'paging.otherPath': [
    'Page 1 has nothing at “{path}”, but “{meant}” leads to more items. Give that as the path, or give the path of the total count or the “has more” flag.',
    'На странице 1 нет ничего по пути «{path}», но «{meant}» ведёт к другим записям. Укажите этот путь либо путь к общему числу или признаку «есть ещё».'
  ]
} as const satisfies Phrases;
