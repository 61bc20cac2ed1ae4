format: 1
id: ECB_RATE_LOAD
name: { en: Load the ECB's rates, ru: Загрузка курсов ЕЦБ }
timeZone: Europe/Berlin

types:
  - id: EcbRate
    name: { en: ECB rates, ru: Курсы ЕЦБ }
    attributes:
      date: { name: { en: Date, ru: Дата }, type: date }
      currency: { name: { en: Currency, ru: Валюта }, type: text }
      per_euro: { name: { en: Units for one euro, ru: Единиц за один евро }, type: decimal, required: true }
    keys: [[date, currency]]
    order: [date, currency]

cells:
  - id: about
    kind: note
    text:
      en: >-
        The European Central Bank's reference rates for the last 90 days. It quotes the other way round from the Bank
        of Russia, in units of a currency **for one euro**, so they go to a table of their own, as published.
      ru: >-
        Справочные курсы Европейского центрального банка за последние 90 дней. В отличие от Банка России, он указывает,
        сколько единиц валюты дают **за один евро**, поэтому курсы сохраняются как есть в отдельную таблицу.

  - id: request
    kind: request
    name: { en: Request the feed, ru: Запросить ленту }
    url: https://www.ecb.europa.eu/stats/eurofxref/eurofxref-hist-90d.xml

  - id: about_reply
    kind: note
    text:
      en: >-
        The values are attributes, and the day belongs to the element above a rate: `../@time` reaches it.
      ru: >-
        Значения записаны в атрибутах, а день — у элемента выше курса: к нему ведёт путь `../@time`.

  - id: rates
    kind: extract
    name: { en: Read the reply, ru: Прочитать ответ }
    format: xml
    rows: //Cube/Cube/Cube
    requireRows: true
    fields:
      date: { path: ../@time, type: date }
      currency: { path: '@currency' }
      per_euro: { path: '@rate', type: decimal }

  - id: save
    kind: save
    name: { en: Save, ru: Сохранить }
    table: EcbRate
    key: [date, currency]
    map: { date: date, currency: currency, per_euro: per_euro }
