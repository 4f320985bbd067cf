package output

import (
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// JUnit collects the results of tests, for a CI system.
type JUnit struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []*junitSuite `xml:"testsuite"`
	// last is when the test before ended.
	last time.Time
}

// NewJUnit starts the clock of the first test. Each later one takes the time since the one before.
func NewJUnit() *JUnit {
	return &JUnit{last: time.Now()}
}

// seconds is written without an exponent, which JUnit's schema does not allow.
type seconds time.Duration

func (s seconds) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%.6f", time.Duration(s).Seconds()), nil
}

type junitCounts struct {
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Errors   int     `xml:"errors,attr"`
	Time     seconds `xml:"time,attr"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
	// names are those of its cases. CI systems merge cases of one name.
	names map[string]bool
}

type junitCase struct {
	Name    string  `xml:"name,attr"`
	Class   string  `xml:"classname,attr"`
	Time    seconds `xml:"time,attr"`
	Failure string  `xml:"failure,omitempty"`
	Error   string  `xml:"error,omitempty"`
}

// Add records a test, which has passed if failure is empty.
func (j *JUnit) Add(suite, name, failure string) {
	j.add(junitCase{Name: name, Class: suite, Failure: failure})
}

// AddError records that a suite could not be run in full, unless err is nil. It returns err.
func (j *JUnit) AddError(suite string, err error) error {
	if err != nil {
		j.add(junitCase{Name: suite, Class: suite, Error: err.Error()})
	}
	return err
}

func (j *JUnit) add(c junitCase) {
	if len(j.Suites) == 0 || j.Suites[len(j.Suites)-1].Name != c.Class {
		j.Suites = append(j.Suites, &junitSuite{Name: c.Class, names: map[string]bool{}})
	}
	suite := j.Suites[len(j.Suites)-1]
	for name, n := c.Name, 2; suite.names[c.Name]; n++ {
		c.Name = fmt.Sprintf("%s (%d)", name, n)
	}
	now := time.Now()
	c.Time, j.last, suite.names[c.Name] = seconds(now.Sub(j.last)), now, true
	suite.Cases = append(suite.Cases, c)
	for _, counts := range []*junitCounts{&j.junitCounts, &suite.junitCounts} {
		counts.Tests++
		counts.Time += c.Time
		counts.Failures += min(1, len(c.Failure))
		counts.Errors += min(1, len(c.Error))
	}
}

// WriteFile writes the results as XML, and makes the directory if need be.
func (j *JUnit) WriteFile(path string) error {
	text, err := xml.MarshalIndent(j, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return fmt.Errorf("%s: it was not written: %w", path, err)
	}
	return WriteFile(path, []byte(xml.Header+string(text)+"\n"))
}
