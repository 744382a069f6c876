package wire

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
)

// AnswerQueries writes one answer for each line of a queries file. A malformed line, and a query that a
// failing engine left open, are answered "unknown".
func (e Engine) AnswerQueries(ctx context.Context, queriesFile, outputFile string) error {
	path, err := e.Job.Input("the queries", queriesFile)
	if err != nil {
		return err
	}
	if err := e.Job.CheckOutput(outputFile); err != nil {
		return err
	}
	text, err := textfile.ReadUnchecked(path)
	if err != nil {
		return err
	}

	var queries []contract.Query
	var malformed []byte
	for number, line := range strings.Split(text, "\n") {
		if query, err := contract.ParseQuery(line); err == nil {
			queries = append(queries, query)
		} else if strings.TrimSpace(line) != "" {
			malformed = appendAnswer(malformed, contract.Query{Expect: jsontext.Value("[]")}, unknown("malformed_query", fmt.Errorf("line %d: %w", number+1, err)))
		}
	}
	answers, failure := e.whyNot(ctx, queries)
	if answers == nil {
		return failure
	}
	var output []byte
	for i, answer := range answers {
		if answer == nil {
			answer = unknown("engine_failure", failure)
		}
		output = appendAnswer(output, queries[i], answer)
	}
	if err := os.WriteFile(outputFile, append(output, malformed...), 0o666); err != nil {
		return fmt.Errorf("cannot write the output: %w", err)
	}
	return failure
}

func unknown(reason string, cause error) contract.Explanation {
	return contract.Explanation{"result": encode(contract.Unknown), "stop": encode(map[string]string{"reason": reason, "note": cause.Error()})}
}

func appendAnswer(output []byte, query contract.Query, answer contract.Explanation) []byte {
	answer["word"], answer["expect"] = encode(query.Word), query.Expect
	return append(append(output, encode(answer)...), '\n')
}

// encode is for strings and values that were read as JSON, on which it cannot fail.
func encode(value any) jsontext.Value {
	encoded, _ := json.Marshal(value, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	return encoded
}
