version: 1
command: [example]
grammar: lexicon.txt
normal_form: nfc
