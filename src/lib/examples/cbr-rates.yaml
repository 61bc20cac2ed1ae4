format: 1
id: EXCH_RATE_LOAD
name: { en: Load currency rates, ru: Загрузка курсов валют }
timeZone: Europe/Moscow
log: stages
start: ETL_CUR_RATE_LOAD

types:
  - id: ETL_CUR_RATE_LOAD
    name: { en: Currency rate load, ru: Загрузка курсов }
    parent: Run
    attributes:
      LOAD_FROM_DT:
        name: { en: Load from, ru: Загрузить с }
        type: date
        required: true
        future: false
        default: today()
      LOAD_TO_DT:
        name: { en: Load to, ru: Загрузить по }
        type: date
        required: true
        future: false
        default: today()
    checks:
      - formula: iif(attr("LOAD_FROM_DT") <= attr("LOAD_TO_DT"))
        message:
          en: The first date must not be after the last.
          ru: Первая дата не должна быть позже последней.
      - formula: daysBetween(attr("LOAD_FROM_DT"), attr("LOAD_TO_DT")) <= 366
        advisory: true
        message:
          en: >-
            This range takes a request for each day. The example “Load the history of rates” (cbr-history) gives the
            same table with one for each currency.
          ru: >-
            На этот период уйдёт по запросу на каждый день. Пример «Загрузка истории курсов» (cbr-history) даёт ту же
            таблицу за один запрос на валюту.
    forms:
      - id: main
        name: { en: Main form, ru: Основная форма }
        items:
          - box: group
            title: { en: Input parameters, ru: Входные параметры }
            items:
              - box: row
                items:
                  - attribute: LOAD_FROM_DT
                    highlight: 'if (attr("LOAD_FROM_DT") > attr("LOAD_TO_DT")) { color("#d32f2f") }'
                  - attribute: LOAD_TO_DT
                    highlight: 'if (attr("LOAD_FROM_DT") > attr("LOAD_TO_DT")) { color("#d32f2f") }'

cells:
  - id: about_request
    kind: note
    text:
      en: >-
        The Bank of Russia gives one table of rates for each day. On a weekend or a holiday it gives the last
        earlier table, so each row keeps both the day asked for and the day its rate took effect.
      ru: >-
        Банк России выдаёт одну таблицу курсов на каждый день. В выходные и праздники это последняя
        предыдущая таблица, поэтому в строке хранятся и запрошенный день, и день, с которого действует курс.

  - id: request
    kind: request
    name: { en: Request data, ru: Запросить данные }
    url: https://www.cbr.ru/DailyInfoWebServ/DailyInfo.asmx
    soap: { action: http://web.cbr.ru/GetCursOnDateXML }
    perSecond: 8
    repeatable: true
    params:
      CURRDATE: { in: body, value: attr("LOAD_FROM_DT") }
    body: |
      <soap:Envelope xmlns:soap="http://schemas.xmlsoap.org/soap/envelope/">
        <soap:Body>
          <GetCursOnDateXML xmlns="http://web.cbr.ru/">
            <On_date>{{CURRDATE}}T00:00:00</On_date>
          </GetCursOnDateXML>
        </soap:Body>
      </soap:Envelope>

  - id: rates
    kind: extract
    name: { en: Read the reply, ru: Прочитать ответ }
    format: xml
    rows: //ValuteCursOnDate
    fields:
      VchCode: text
      Vnom: integer
      Vcurs: decimal
      on_date: { path: //@OnDate, type: date, pattern: yyyyMMdd }
    rejects: { percent: 100, when: '!exists("Currency", VchCode)' }

  - id: about_units
    kind: note
    text:
      en: >-
        A quote is for `Vnom` units: 100 yen, say. Dividing gives the exact rate for **one** unit. Only currencies
        in the Currencies table are kept, so add one there to load it too. A quote that cannot be read fails the day
        if its currency is in that table, and is only set aside if not.
      ru: >-
        Котировка дана за `Vnom` единиц, например за 100 иен. Деление даёт точный курс за **одну** единицу.
        Остаются только валюты из таблицы «Валюты»: добавьте туда валюту, чтобы загружать и её. Нечитаемая котировка
        такой валюты останавливает загрузку дня, а любой другой — только отклоняется.

  - id: process
    kind: transform
    name: { en: Process the reply, ru: Обработать ответ }
    steps:
      - { kind: formula, field: rub_id, value: 'dict("Currency", "RUB")' }
      - { kind: formula, field: curr_date, value: attr("LOAD_FROM_DT") }
      - kind: formula
        field: unit_rate
        value: Vcurs / Vnom
        rejects: { percent: 100, when: '!exists("Currency", VchCode)' }
      - { kind: lookup, field: currency_id, table: Currency, match: { code: VchCode }, take: id }

  - id: known
    kind: transform
    name: { en: Remove unrecognised data, ru: Убрать нераспознанные данные }
    steps:
      - { kind: filter, where: etlValue("currency_id") != null }
      - { kind: drop, fields: [VchCode] }

  - id: about_save
    kind: note
    text:
      en: >-
        Rows are matched by currency, base and date, so loading a day twice never doubles it.
      ru: >-
        Строки сопоставляются по валюте, базе и дате, поэтому повторная загрузка дня ничего не удваивает.

  - id: save
    kind: save
    name: { en: Save, ru: Сохранить }
    table: CurrencyRate
    key: [currency, base, start_date]
    map:
      currency: currency_id
      base: rub_id
      start_date: curr_date
      end_date: curr_date
      rate: unit_rate
      nominal: Vnom
      quoted: Vcurs
      effective_date: on_date

  - id: about_loop
    kind: note
    text:
      en: >-
        The last two cells repeat all of this for each day of the range.
      ru: >-
        Две последние ячейки повторяют всё это для каждого дня периода.

  - id: more
    kind: branch
    name: { en: 'Another day to load?', ru: 'Загрузить ещё день?' }
    cases:
      - when: if (attr("LOAD_FROM_DT") < attr("LOAD_TO_DT")) { return true }
        next: next_day
    next: end

  - id: next_day
    kind: set
    name: { en: Increase the date, ru: Увеличить дату }
    formula: |
      var actual_date = plusPeriod("day", attr("LOAD_FROM_DT"), 1)
      attr("LOAD_FROM_DT", actual_date)
      return attr("LOAD_FROM_DT")
    next: request
