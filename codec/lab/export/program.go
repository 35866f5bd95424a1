package export

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/record"
	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/schema"
	"github.com/kryoscope/kryoscope/codec/words"
)

// ProgramClass is the name of the program's main class.
const ProgramClass = "KryoscopeCheck"

// The programs, with a @name@ for each part that is written here.
var (
	//go:embed program.scala.tmpl
	scalaProgram string
	//go:embed program.java.tmpl
	javaProgram string
)

// Claim is what a program checks: that Spark caches these records in so many bytes.
type Claim struct {
	Batches []*record.Batch
	// Total is the number of records in the experiment, of which Batches may be only the first.
	Total int64
	Bytes int64
	Basis report.Basis
}

// ProgramFile returns the name that a program's header expects its file to have.
func ProgramFile(s *schema.Schema) string {
	if s.Language == schema.Java {
		return ProgramClass + ".java"
	}
	return ProgramClass + ".scala"
}

// Program writes a Spark program that builds the claim's records, caches them as one block and
// prints its size. It is in Java for Java's declarations, and otherwise in Scala.
//
// It declares the classes anew from the schema. The user's own source may need libraries that
// are not there, and its methods are someone else's code if the experiment came as a link.
func (j Job) Program(claim Claim) (string, error) {
	parts := []string{
		"@spark@", string(j.Spark),
		"@count@", claim.count(),
		"@predicted@", fmt.Sprintf("%s bytes (%s)", words.Number(claim.Bytes), claim.Basis),
		"@register@", j.registerTokens().literals(),
		"@records@", j.recordTokens(claim.Batches).literals(),
	}
	if j.Schema.Language == schema.Java {
		return j.javaProgram(parts)
	}
	return j.scalaProgram(parts)
}

func (c Claim) count() string {
	records := 0
	for _, b := range c.Batches {
		records += len(b.Records)
	}
	if int64(records) < c.Total {
		return "the first " + words.Number(records) + " of " + words.Count(c.Total, "record")
	}
	return words.Count(records, "record")
}

func (j Job) registerTokens() *tokens {
	var t tokens
	for _, name := range j.Register {
		t.add(name)
		t.WriteString("\n")
	}
	return &t
}

// programSettings leaves out the registrations, which the program's registrator makes, and the
// limits on memory, under which the block might not be kept whole.
func (j Job) programSettings() []conf.Setting {
	return slices.DeleteFunc(slices.Clone(j.Settings), func(s conf.Setting) bool {
		return slices.Contains([]string{conf.ClassesToRegister, conf.TestingMemory, conf.ReservedMemory, conf.MemoryFraction}, s.Key)
	})
}

func (j Job) persist() string { return ".persist(org.apache.spark.storage.StorageLevel." + j.Level }

func (j Job) scalaProgram(parts []string) (string, error) {
	w := newScalaWriter(j.Schema)
	cache, declarations := "records", w.declarations(packagesOf(j.Schema))
	switch {
	case j.DataFrame:
		var ddl tokens
		ddl.add(sqlColumns(j.Schema.Root.Class, " "))
		cache = "val columns = org.apache.spark.sql.types.StructType.fromDDL(new KryoscopeTokens(" + ddl.literals() + ").next())\n" +
			"      spark.createDataFrame(records.map(_.asInstanceOf[org.apache.spark.sql.Row]), columns)"
		declarations = "// A DataFrame's rows need none.\n"
	case j.Dataset:
		if i := slices.IndexFunc(j.Schema.Classes, isTooWide); i >= 0 {
			return "", fmt.Errorf("%s has more fields than a Scala constructor can take, so no Dataset can hold it; give the types as a DataFrame's schema",
				j.Schema.Classes[i].SimpleName())
		}
		root := w.typeOf(j.Schema.Root)
		cache = "val encoder = org.apache.spark.sql.catalyst.encoders.ExpressionEncoder[" + root + "]()\n" +
			"      spark.createDataset(records.map(_.asInstanceOf[" + root + "]))(encoder)"
	}
	parts = append(parts, "@settings@", setCalls(j.programSettings(), "      "), "@cache@", cache+j.persist()+").count()", "@declarations@", declarations)
	return strings.NewReplacer(parts...).Replace(qualify(scalaProgram, schema.Scala, topLevelNames(j.Schema, ""))), nil
}

func (j Job) javaProgram(parts []string) (string, error) {
	root, pkg := j.Schema.Root, &outline{}
	if t := scalaOnly(root); t != nil {
		return "", fmt.Errorf("the program for Java's classes is in Java, and cannot build the Scala type %s; choose a class, an array or a tuple as the root", t)
	}
	packages := packagesOf(j.Schema)
	declarations := "// They lie in several packages, which one Java file cannot declare: add your jar to the class path.\n"
	if len(packages) == 1 {
		pkg, declarations = packages[0], javaDeclarations(packages[0])
	} else if len(packages) == 0 {
		declarations = "// These records need none.\n"
	}
	clause := ""
	if pkg.name != "" {
		clause = "package " + javaPath(strings.Split(pkg.name, ".")) + ";\n\n"
	}
	cache := "records"
	if j.Dataset {
		if root.Kind != schema.Object {
			return "", fmt.Errorf("the program in Java makes a Dataset only of beans, and %s is none; choose a class as the root", root)
		}
		class := javaPath(fullPath(root.Class)) + ".class"
		cache = "spark.createDataFrame(records, " + class + ")"
	}
	parts = append(parts, "@package@", clause, "@settings@", setCalls(j.programSettings(), "        "), "@cache@", cache+j.persist()+"()).count();", "@declarations@", declarations)
	return strings.NewReplacer(parts...).Replace(qualify(javaProgram, schema.Java, topLevelNames(j.Schema, pkg.name))), nil
}

// scalaOnly returns a type in a root that only the program in Scala can build, or nil.
func scalaOnly(t *schema.Type) *schema.Type {
	switch t.Kind {
	case schema.ScalaBigDecimal, schema.ScalaBigInt, schema.Option, schema.Seq, schema.Set, schema.Map:
		if !t.IsJava() {
			return t
		}
	}
	for _, arg := range t.Args {
		if found := scalaOnly(arg); found != nil {
			return found
		}
	}
	return nil
}

var sqlNames = map[schema.Kind]string{
	schema.Boolean: "boolean", schema.Byte: "tinyint", schema.Short: "smallint", schema.Int: "int", schema.Long: "bigint",
	schema.Float: "float", schema.Double: "double", schema.String: "string", schema.Array: "binary",
	schema.SQLDate: "date", schema.Timestamp: "timestamp", schema.LocalDateTime: "timestamp_ntz",
}

// sqlColumns writes a class that came from a DataFrame's schema as DDL.
func sqlColumns(c *schema.Class, separator string) string {
	columns := make([]string, len(c.Fields))
	for i, f := range c.Fields {
		columns[i] = "`" + strings.ReplaceAll(f.Name, "`", "``") + "`" + separator + sqlType(f.Type)
	}
	return strings.Join(columns, ", ")
}

func sqlType(t *schema.Type) string {
	switch t.Kind {
	case schema.Object:
		return "struct<" + sqlColumns(t.Class, ": ") + " >"
	case schema.Seq:
		return "array<" + sqlType(t.Args[0]) + " >"
	case schema.Map:
		return "map<" + sqlType(t.Args[0]) + ", " + sqlType(t.Args[1]) + " >"
	case schema.JavaBigDecimal:
		return fmt.Sprintf("decimal(%d, %d)", t.Precision, t.Scale)
	}
	return sqlNames[t.Kind]
}
