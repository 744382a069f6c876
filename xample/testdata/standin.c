/* A stand-in for XAmple's library. It knows the word "ka", crashes on "crash", and names its root after
 * the calls that it has had, so that a test can see them in the row. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SUCCESS "<error code=none>Success</error>"

struct setup {
	char log[256];
	char calls[4096];
};

static const char *note(struct setup *setup, const char *name, const char *value) {
	size_t used = strlen(setup->calls);
	snprintf(setup->calls + used, sizeof setup->calls - used, "%s=%s,", name, value);
	return SUCCESS;
}

struct setup *AmpleCreateSetup(void) { return calloc(1, sizeof(struct setup)); }

const char *AmpleSetParameter(struct setup *setup, const char *name, const char *value) {
	if (strcmp(name, "LogFile") != 0)
		return note(setup, name, value);
	snprintf(setup->log, sizeof setup->log, "%s", value);
	fclose(fopen(value, "w"));
	return SUCCESS;
}

const char *AmpleLoadControlFiles(struct setup *setup, const char *control, const char *codes, const char *orthography, const char *text) {
	note(setup, control, codes);
	return note(setup, orthography, text);
}

const char *AmpleLoadDictionary(struct setup *setup, const char *name, const char *kind) { return note(setup, name, kind); }

const char *AmpleLoadGrammarFile(struct setup *setup, const char *name) {
	(void)setup, (void)name;
	return "<error code=badGrammarFile>Error reading grammar file</error>";
}

const char *AmpleParseFile(struct setup *setup, const char *input, const char *output) {
	FILE *in = fopen(input, "r"), *out = fopen(output, "w"), *log = fopen(setup->log, "a");
	char token[256];
	fprintf(log, "Output file: %s\n", output);
	fflush(log);
	while (fscanf(in, " %255[^\b\n]%*c", token) == 1) {
		if (strcmp(token, "crash") == 0)
			abort();
		if (strcmp(token, "ka") == 0) {
			fprintf(out, "\\a \006 W %s \007\n\\d ka\n\\w ka\n\n", setup->calls);
		} else {
			fprintf(out, "\\a \0020\002%s\002\n\\w %s\n\n", token, token);
			fprintf(log, "RF: %s\n", token);
		}
	}
	fclose(in), fclose(out), fclose(log);
	return SUCCESS;
}
