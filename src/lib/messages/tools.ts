import type { Phrases } from './phrases';

export const tools = {
  'ftp.onlyFiles': [
    'An ftp:// address gives one file. It takes no body, method or paging, and only Basic authentication.',
    'Адрес ftp:// даёт один файл. Для него не задаются тело, метод и страницы, а вход возможен только как Basic.'
  ],
  'ftp.mixedRoute': [
    'A route cannot lead from {from} to {to}: both ends are FTP, or neither.',
    'Маршрут не может вести с {from} на {to}: либо оба конца FTP, либо ни один.'
  ],
  'mail.bothOptions': ['Give --smtp and --mail-from together.', 'Укажите --smtp и --mail-from вместе.'],
  'mail.badServer': [
    '--smtp takes smtp://HOST:PORT or smtps://HOST:PORT. The login goes in LOADBOOK_SMTP_USER and LOADBOOK_SMTP_PASSWORD.',
    '--smtp принимает smtp://СЕРВЕР:ПОРТ или smtps://СЕРВЕР:ПОРТ. Учётные данные задаются в LOADBOOK_SMTP_USER и LOADBOOK_SMTP_PASSWORD.'
  ],
  'notify.badAddress': [
    'Write one bare e-mail address, such as name@example.com.',
    'Укажите один адрес почты без имени, например name@example.com.'
  ],
  'notify.needsRecipient': ['Give at least one e-mail address.', 'Укажите хотя бы один адрес почты.'],
  'notify.needsUrl': ['Give the webhook’s address.', 'Укажите адрес вебхука.'],
  'notify.screen': ['the screen', 'экран'],
  'notify.note': ['The notification “{title}” to {target}: {text}', 'Уведомление «{title}» ({target}): {text}'],
  'notify.sent': ['Sent “{title}” to {target}: {text}', 'Отправлено «{title}» ({target}): {text}'],
  'notify.wouldSend': ['Would send “{title}” to {target}: {text}', 'Было бы отправлено «{title}» ({target}): {text}'],
  'notify.notShown': [
    '{title}: {text} (This was not shown as a notification: that needs the app, and the permission that this cell asks for.)',
    '{title}: {text} (Уведомление не показано: нужны приложение и разрешение, которое запрашивает эта ячейка.)'
  ],

  'notify.via': ['Send by', 'Способ'],
  'notify.via.browser': ['Browser notification', 'Уведомление браузера'],
  'notify.via.webhook': ['Webhook', 'Вебхук'],
  'notify.via.email': ['E-mail', 'Электронная почта'],
  'notify.title': ['Title', 'Заголовок'],
  'notify.text': ['Text', 'Текст'],
  'notify.textHint': [
    'Double curly brackets hold a parameter or any formula: `{example}`.',
    'В двойных фигурных скобках можно указать параметр или любую формулу: `{example}`.'
  ],
  'notify.to': ['Recipients', 'Получатели'],
  'notify.toHint': [
    'Separated by commas. Mail goes through the server that `loadbook serve --smtp` names.',
    'Через запятую. Почта идёт через сервер, заданный в `loadbook serve --smtp`.'
  ],
  'notify.bodyHint': ['`{title}` and `{text}` are those above.', '`{title}` и `{text}` берутся из полей выше.'],
  'notify.allow': ['Allow notifications', 'Разрешить уведомления'],
  'notify.blocked': [
    'This browser does not show Loadbook’s notifications, so the text will be a warning on the run. They can be allowed in the site’s settings.',
    'Браузер не показывает уведомления Loadbook, поэтому текст станет предупреждением запуска. Разрешить их можно в настройках сайта.'
  ],
  'notify.sentence.browser': ['Show the notification “{text}”', 'Показать уведомление «{text}»'],
  'notify.sentence.other': ['Send “{text}” to {target}', 'Отправить «{text}»: {target}']
} as const satisfies Phrases;
