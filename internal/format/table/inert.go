package table

// Inert gives a cell that no spreadsheet reads as a formula.
func Inert(cell string) string {
	if needsApostrophe(cell) {
		return "'" + cell
	}
	return cell
}
