package output

import "encoding/xml"

// JUnit collects the results of tests, for a CI system.
type JUnit struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []*junitSuite `xml:"testsuite"`
}

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string `xml:"name,attr"`
	Class   string `xml:"classname,attr"`
	Failure string `xml:"failure,omitempty"`
	Error   string `xml:"error,omitempty"`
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
		j.Suites = append(j.Suites, &junitSuite{Name: c.Class})
	}
	suite := j.Suites[len(j.Suites)-1]
	suite.Cases = append(suite.Cases, c)
	for _, counts := range []*junitCounts{&j.junitCounts, &suite.junitCounts} {
		counts.Tests++
		counts.Failures += min(1, len(c.Failure))
		counts.Errors += min(1, len(c.Error))
	}
}

// WriteFile writes the results as XML.
func (j *JUnit) WriteFile(path string) error {
	text, err := xml.MarshalIndent(j, "", "  ")
	if err != nil {
		return err
	}
	return WriteFile(path, []byte(xml.Header+string(text)+"\n"))
}
