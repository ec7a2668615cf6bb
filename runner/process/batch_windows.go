package process

import "io"

// batch has nothing to save here, where no poller watches a pipe.
func batch(output io.Writer) (pipe io.Writer, finish func(), err error) {
	return output, func() {}, nil
}
