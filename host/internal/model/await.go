package model

// Model is [Entry.Drawn] for the whole model.
func (e *Entry) Model() *Model {
	if shown := e.shown.Load(); shown != nil {
		return shown.model
	}
	return nil
}

// Await returns a path's entry with the model that it shows, and waits for the file if it shows none yet. An error has been reported.
func (l *Library) Await(path string) (*Entry, *Model, error) {
	job := l.request(source{path: path})
	if shown := job.entry.Model(); shown != nil {
		return job.entry, shown, nil
	}
	<-job.done
	l.announce(job)
	return job.entry, job.model, job.err
}
