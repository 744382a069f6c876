version: 1
command: [python3, engine.py] # runs in this file's folder
grammar: lexicon.txt          # the engine's own grammar, beside each case's grammar.xml
normal_form: nfc              # as lexicon.txt is written
