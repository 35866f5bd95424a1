package schema

// The limits on declarations. Past one, Parse refuses at once.
const (
	// MaxSource is the most bytes of source.
	MaxSource = 4 << 20
	// MaxNesting is how deep brackets, type arguments, aliases and superclasses may nest.
	MaxNesting = 100
	// MaxClasses is the most classes, objects and aliases in a source.
	MaxClasses = 10_000
	// MaxFields is the most fields that a root may reach, counting a field once for each class
	// that declares or inherits it.
	MaxFields = 100_000
	// MaxTypes is the most types and type arguments that a root may reach, with aliases expanded.
	MaxTypes = 500_000
	// MaxInstances is the most lists of type arguments that one generic class may be used with.
	MaxInstances = 1000
	// MaxImports is the most wildcard imports and separate runs of imports in force at one place.
	MaxImports = 200
	// MaxName is the most bytes in a name, with its package and enclosing classes.
	MaxName = 2000
)

// The limits on the files given to Gather.
const (
	// MaxFiles is the most files.
	MaxFiles = 50_000
	// MaxFileSize is the most bytes in a file that is read. A longer one is passed over.
	MaxFileSize = 16 << 20
	// MaxFilesSize is the most bytes in all the files that are read.
	MaxFilesSize = 256 << 20
	// MaxDeclarations is the most classes, objects and aliases in all the files. Of one file, a
	// tenth as many are read.
	MaxDeclarations = 500_000
)
