package searching

import "strconv"

func (l listing) pathAt(skip int) string {
	if skip <= 0 {
		return l.query.Path()
	}
	return address(recordsPath, with(l.query.Values(), "skip", strconv.Itoa(skip)))
}

// nextPath goes on by the cursor, so that no record is met twice or missed while others write.
func (l listing) nextPath() string {
	return l.pathAt(l.skip+max(1, len(l.Items))) + "&after=" + l.Cursor
}

// pageNumbers lists the first page, the last, and those near this one. Zero is a gap.
func (l listing) pageNumbers() (numbers []int) {
	const near = 2
	current, last := l.skip/pageSize+1, (l.Total+pageSize-1)/pageSize
	for n := 1; n <= last; n++ {
		switch {
		case n > 1 && n < current-near:
			numbers = append(numbers, 0)
			n = current - near - 1
		case n > current+near && n < last:
			numbers = append(numbers, 0)
			n = last - 1
		default:
			numbers = append(numbers, n)
		}
	}
	return numbers
}
