format: 1
id: DAILY_FEED_LOAD
name: { en: Load a day from the XML feed, ru: Загрузка дня из XML-ленты }
timeZone: Europe/Moscow
start: DailyFeedLoad

types:
  - id: DailyFeedLoad
    name: { en: Daily feed load, ru: Загрузка из XML-ленты }
    parent: Run
    attributes:
      DAY: { name: { en: Day, ru: День }, type: date, required: true, future: false, default: today() }

cells:
  - id: about
    kind: note
    text:
      en: >-
        The Bank of Russia also gives each day's rates at a plain address, with no SOAP. This notebook saves the same
        rows as the main rates load does for that day.
      ru: >-
        Банк России выдаёт курсы на день и по обычному адресу, без SOAP. Этот блокнот сохраняет те же строки,
        что и основная загрузка курсов за этот день.

  - id: request
    kind: request
    name: { en: Request the feed, ru: Запросить ленту }
    url: https://www.cbr.ru/scripts/XML_daily.asp
    params:
      date_req: { in: query, value: 'formatDate(attr("DAY"), "dd/MM/yyyy")' }

  - id: about_reply
    kind: note
    text:
      en: >-
        The feed is in windows-1251, which it states, and has decimal commas. It answers a bad request with the words
        “Error in parameters” in place of rows; the run then fails and shows them.
      ru: >-
        Лента приходит в кодировке windows-1251, которая в ней указана, и с десятичными запятыми. На неверный запрос
        она отвечает словами «Error in parameters» вместо строк; тогда запуск завершается ошибкой с этим текстом.

  - id: rates
    kind: extract
    name: { en: Read the reply, ru: Прочитать ответ }
    format: xml
    rows: //Valute
    fields:
      CharCode: text
      Nominal: integer
      Value: { type: decimal, decimalMark: ',' }
      effective: { path: ../@Date, type: date }

  - id: known
    kind: transform
    name: { en: Keep the currencies in the table, ru: Оставить валюты из таблицы }
    steps:
      - { kind: lookup, field: currency, table: Currency, match: { code: CharCode }, take: id }
      - { kind: filter, where: currency != null }

  - id: save
    kind: save
    name: { en: Save, ru: Сохранить }
    table: CurrencyRate
    key: [currency, base, start_date]
    map:
      currency: currency
      base: dict("Currency", "RUB")
      start_date: attr("DAY")
      end_date: attr("DAY")
      rate: Value / Nominal
      nominal: Nominal
      quoted: Value
      effective_date: effective
