package text

// Input past one of these limits is refused.
const (
	// MaxRecordBytes limits the text of one line, row or JSON record.
	MaxRecordBytes = 32 << 20
	// MaxRecordFootprint limits the memory of one record, in which absent fields take room too.
	MaxRecordFootprint = 128 << 20
	// MaxDepth limits how deep objects and arrays nest.
	MaxDepth = 1000
	// MaxPrintedDepth does the same for printed values, of which each level is scanned by itself.
	MaxPrintedDepth = 100
	// MaxCells limits the cells of a row, which may be the elements of an array.
	MaxCells = 1 << 20
	// MaxFields limits the fields of all inferred classes together.
	MaxFields = 20_000
	// MaxKeySearch limits the text in which a key that a record lacks is looked for.
	MaxKeySearch = 64 << 20
	// MaxDigits limits the characters of a number.
	MaxDigits = 10_000
	// MaxExponent limits the exponent of a decimal, either way.
	MaxExponent = 10_000
	// MaxExpansion limits how many times its size a gzip file unpacks to, past FreeExpansion bytes.
	MaxExpansion  = 250
	FreeExpansion = 64 << 20
)
