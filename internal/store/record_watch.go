package store

// WatchRecords has see called, after each commit and until stop is, with the records that each
// SaveRecords of this process has written. They are whole, and their positions are in a row.
// see must neither block nor change them.
func (s *Store) WatchRecords(see func([]*Record)) (stop func()) {
	s.recordWatchers.Store(&see, see)
	return func() { s.recordWatchers.Delete(&see) }
}

func (tx *Tx) showRecords(writes []RecordWrite) {
	for _, see := range tx.recordWatchers.Range {
		rows := make([]*Record, len(writes))
		for i, w := range writes {
			rows[i] = new(*w.New) // the writer keeps its own
		}
		tx.AfterCommit(func() { see.(func([]*Record))(rows) })
	}
}
