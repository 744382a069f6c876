language: Toy
requires: [morpher-settings]
words:
  - word: kala
    note: A bare root.
    exercises: [roots]
    parses:
      - {signature: "FISH|kala", rules: []}
  - word: kalas
    note: Two suffixes sound alike. A boundary is written +? in the shape.
    exercises: [suffixes]
    parses:
      - {signature: "FISH+GEN|kala+?s", rules: [genitive]}
      - {signature: "FISH+PL|kala+?s", rules: [plural]}
  - word: unmishe
    note: A segment of several letters is written in parentheses.
    exercises: [prefixes]
    parses:
      - {signature: "NEG+CAT|un+?mi(sh)e", rules: [negative]}
  - word: lumikala
    note: A compound.
    exercises: [compounds]
    parses:
      - {signature: "SNOW+FISH|lumi+?kala", rules: [compound]}
  - word: kafé
    note: A letter that can be composed or decomposed.
    exercises: [roots]
    parses:
      - {signature: "COFFEE|kafé", rules: []}
  - word: ono
    note: These two ids sort one way in UTF-16, as the contract asks, and the other way in UTF-8.
    exercises: [roots]
    parses:
      - {signature: "𝐀𝐁|ono", rules: []}
      - {signature: "ＡＢ|ono", rules: []}
  - word: kalak
    note: It can be spelled, but has no analysis.
    expect_fail: true
  - word: zebra
    note: The character table has no z.
    expect_skip: true
variants:
  - name: one-root
    morpher: {MaxRoots: 1}
    words:
      - word: kala
        note: As by default.
        exercises: [roots]
        parses:
          - {signature: "FISH|kala", rules: []}
      - word: kalas
        note: As by default.
        exercises: [suffixes]
        parses:
          - {signature: "FISH+GEN|kala+?s", rules: [genitive]}
          - {signature: "FISH+PL|kala+?s", rules: [plural]}
      - word: unmishe
        note: As by default.
        exercises: [prefixes]
        parses:
          - {signature: "NEG+CAT|un+?mi(sh)e", rules: [negative]}
      - word: lumikala
        note: No compounds.
        exercises: [compounds]
        expect_fail: true
      - word: kafé
        note: As by default.
        exercises: [roots]
        parses:
          - {signature: "COFFEE|kafé", rules: []}
      - word: ono
        note: As by default.
        exercises: [roots]
        parses:
          - {signature: "𝐀𝐁|ono", rules: []}
          - {signature: "ＡＢ|ono", rules: []}
      - word: kalak
        note: As by default.
        expect_fail: true
      - word: zebra
        note: As by default.
        expect_skip: true
