# Known failures, written by morphshim accept.
version: 1
known_failures:
  - run: "languages/toy"
    words:
      - "unmishe"
  - run: "languages/toy [variant one-root]"
    words:
      - "unmishe"
