version: 1
command: [go, run, engine.go] # runs in this file's folder
grammar: lexicon.txt          # the engine's own grammar, beside each case's grammar.xml
normal_form: nfc              # as lexicon.txt is written
