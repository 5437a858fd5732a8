package site

import "github.com/railcheck/railcheck/plan/generate"

type specFile struct {
	Format        string `yaml:"format"`
	generate.Spec `yaml:",inline"`
}

// LoadSpec reads the spec that a plan is generated from.
func (s *Site) LoadSpec(path string) (generate.Spec, error) {
	var file specFile
	err := s.read("spec", path, &file)
	return file.Spec, err
}
