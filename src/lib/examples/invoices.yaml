format: 1
id: INVOICES
name: { en: Invoices in roubles, ru: Счета в рублях }
timeZone: Europe/Moscow

types:
  - id: Invoice
    name: { en: Invoices, ru: Счета }
    attributes:
      number: { name: { en: Number, ru: Номер }, type: text }
      date: { name: { en: Date, ru: Дата }, type: date, required: true }
      currency: { name: { en: Currency, ru: Валюта }, type: reference, to: Currency, required: true }
      amount: { name: { en: Amount, ru: Сумма }, type: decimal, required: true }
      rate: { name: { en: Rate, ru: Курс }, type: decimal, required: true }
      roubles: { name: { en: In roubles, ru: В рублях }, type: decimal, required: true }
    keys: [[number]]
  - id: InvoiceMonth
    name: { en: Invoices by month, ru: Счета по месяцам }
    attributes:
      month: { name: { en: Month, ru: Месяц }, type: date }
      invoices: { name: { en: Invoices, ru: Счетов }, type: integer, required: true }
      roubles: { name: { en: In roubles, ru: В рублях }, type: decimal, required: true }
    keys: [[month]]

cells:
  - id: about
    kind: note
    text:
      en: >-
        Reads a CSV file with the columns `number`, `date`, `currency` and `amount`, and converts each invoice to
        roubles at the bank’s rate of its date, rounded to kopecks, half away from zero. The sample workspace has a
        file of made-up invoices to try it on.
      ru: >-
        Читает файл CSV со столбцами `number`, `date`, `currency` и `amount` и пересчитывает каждый счёт в рубли по
        курсу банка на его дату, округляя до копеек по правилам арифметики. В демо-пространстве для пробы есть файл с
        вымышленными счетами.

  - id: source
    kind: file
    name: { en: The file, ru: Файл }
    onError: tell
    sample: |
      number,date,currency,amount
      A-101,2025-01-09,USD,1200.00
      A-102,2025-01-15,EUR,860.50
      A-103,2025-01-15,RUB,45000.00
      A-104,2025-01-26,JPY,250000
      A-105,2025-01-31,USD,99.99
      A-106,2024-12-28,EUR,15400.00

  - id: dates
    kind: extract
    name: { en: Read the dates and currencies, ru: Прочитать даты и валюты }
    format: csv
    fields: { date: date, currency: text }
    ignoreErrors: true
    onError: tell

  - id: about_rates
    kind: note
    text:
      en: >-
        The bank is asked only for the days on which an invoice’s rate is not stored yet, and never for a day to come.
      ru: >-
        У банка запрашиваются только дни, за которые курса для счёта ещё нет, и никогда — будущие.

  - id: days
    kind: transform
    name: { en: Days that lack a rate, ru: Дни без курса }
    steps:
      - { kind: filter, where: 'currency != "RUB" && exists("Currency", currency) && date <= today()' }
      - kind: lookup
        field: rate
        table: CurrencyRate
        match: { currency: currency, base: '"RUB"', start_date: date }
        take: rate
      - { kind: filter, where: rate == null }
      - { kind: aggregate, by: [date] }

  - id: each_day
    kind: each
    name: { en: For each such day, ru: Для каждого такого дня }
    body: request
    parallel: 4
    next: about_unknown
    onError: tell

  - id: request
    kind: request
    name: { en: Request the rates, ru: Запросить курсы }
    url: https://www.cbr.ru/DailyInfoWebServ/DailyInfo.asmx
    soap: { action: http://web.cbr.ru/GetCursOnDateXML }
    perSecond: 8
    repeatable: true
    body: |
      <soap:Envelope xmlns:soap="http://schemas.xmlsoap.org/soap/envelope/">
        <soap:Body>
          <GetCursOnDateXML xmlns="http://web.cbr.ru/">
            <On_date>{{date}}T00:00:00</On_date>
          </GetCursOnDateXML>
        </soap:Body>
      </soap:Envelope>

  - id: quotes
    kind: extract
    name: { en: Read the rates, ru: Прочитать курсы }
    format: xml
    rows: //ValuteCursOnDate
    fields:
      VchCode: text
      Vnom: integer
      Vcurs: decimal
      on_date: { path: //@OnDate, type: date, pattern: yyyyMMdd }
    rejects: { percent: 100, when: '!exists("Currency", VchCode)' }

  - id: tracked
    kind: transform
    name: { en: Keep the tracked currencies, ru: Оставить загружаемые валюты }
    steps:
      - { kind: filter, where: 'exists("Currency", VchCode)' }

  - id: save_rates
    kind: save
    name: { en: Save the rates, ru: Сохранить курсы }
    table: CurrencyRate
    mode: insert
    map:
      currency: VchCode
      base: '"RUB"'
      start_date: attr("date")
      end_date: attr("date")
      rate: Vcurs / Vnom
      nominal: Vnom
      quoted: Vcurs
      effective_date: on_date
    next: each_day

  - id: about_unknown
    kind: note
    text:
      en: >-
        An invoice that cannot be read, is in an unknown currency or has no rate is set aside. Correct it, or add the
        currency and load its rates, then replay it from **Rejected rows**.
      ru: >-
        Нечитаемый счёт, счёт в неизвестной валюте или без курса отклоняется. Исправьте его либо добавьте валюту и
        загрузите её курсы, а затем повторите загрузку счёта на странице **Отклонённые строки**.

  - id: invoices
    kind: extract
    name: { en: Read the invoices, ru: Прочитать счета }
    input: source
    format: csv
    fields: { number: text, date: date, currency: text, amount: decimal }
    rejects: { percent: 100 }
    onError: tell

  - id: convert
    kind: transform
    name: { en: Convert to roubles, ru: Пересчитать в рубли }
    onError: tell
    steps:
      - kind: lookup
        field: currency_id
        table: Currency
        match: { code: currency }
        required: true
        rejects: { percent: 100 }
      - kind: lookup
        field: rate
        table: CurrencyRate
        match: { currency: 'currency == "RUB" ? null : currency_id', base: '"RUB"', start_date: date }
        take: rate
      - { kind: formula, field: rate, value: 'currency == "RUB" ? 1 : rate' }
      - kind: check
        that: rate != null
        show: [currency, date]
        message:
          en: There is no rate for this day. Load it, and replay the row.
          ru: Курса на этот день нет. Загрузите его и повторите загрузку строки.
        rejects: { percent: 100 }
      - { kind: formula, field: roubles, value: 'round(amount * rate, 2)' }

  - id: save
    kind: save
    name: { en: Save the invoices, ru: Сохранить счета }
    table: Invoice
    map: { number: number, date: date, currency: currency_id, amount: amount, rate: rate, roubles: roubles }
    rejects: { percent: 100 }
    onError: tell

  - id: about_totals
    kind: note
    text:
      en: >-
        The totals are made from all stored invoices, so they stay right after a second file or a replay.
      ru: >-
        Итоги считаются по всем сохранённым счетам, поэтому остаются верными и после второго файла, и после повторной
        загрузки.

  - id: stored
    kind: read
    name: { en: All invoices, ru: Все счета }
    table: Invoice

  - id: totals
    kind: transform
    name: { en: Total by month, ru: Итоги по месяцам }
    steps:
      - { kind: formula, field: month, value: startOfMonth(date) }
      - kind: aggregate
        by: [month]
        values:
          invoices: { take: count }
          roubles: { take: sum, of: roubles }
      - { kind: sort, by: [month] }

  - id: save_totals
    kind: save
    name: { en: Save the totals, ru: Сохранить итоги }
    table: InvoiceMonth
    mode: replace
    allowEmpty: true
    map: { month: month, invoices: invoices, roubles: roubles }
    next: end
    onError: tell

  - id: tell
    kind: notify
    name: { en: Tell of the failure, ru: Сообщить об ошибке }
    title: Loadbook
    text: '{{ERROR_NAME}}: {{ERROR_MESSAGE}}'
    onError: failed

  - id: failed
    kind: fail
    name: { en: End as failed, ru: Завершить с ошибкой }
    message: '{{ERROR_MESSAGE}}'
