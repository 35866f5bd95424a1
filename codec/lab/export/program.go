package export

import (
	"cmp"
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
	// Timed lists the serializers to time, on a block of so many Copies of the records.
	Timed  []Timed
	Copies int
}

// ProgramFile returns the name that a program's header expects its file to have.
func ProgramFile(s *schema.Schema) string {
	if s.Language == schema.Java {
		return ProgramClass + ".java"
	}
	return ProgramClass + ".scala"
}

// Program writes a Spark program that builds the claim's records, caches them as one block, prints
// its size and times the serializers. It is in Java for Java's declarations, and otherwise in Scala.
//
// It declares the classes anew from the schema. The user's own source may need libraries that
// are not there, and its methods are someone else's code if the experiment came as a link. Where
// that would change the bytes, it runs with the user's jar.
func (j Job) Program(claim Claim) (string, error) {
	if len(j.Schema.LeftOut) > 0 {
		return "", fmt.Errorf("no program can build the records without %s, which is left out; remove it from the class to check the rest", j.Schema.LeftOut[0])
	}
	records := j.recordTokens(claim.Batches)
	parts := []string{
		"@spark@", string(j.Spark),
		"@count@", claim.count(),
		"@predicted@", fmt.Sprintf("%s bytes (%s)", words.Number(claim.Bytes), claim.Basis),
		"@register@", j.registerTokens().literals(),
		"@timed@", claim.timedTokens().literals(),
		"@records@", records.literals(),
	}
	if j.Schema.Language == schema.Java {
		return j.javaProgram(parts)
	}
	return j.scalaProgram(parts, records.sorted)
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

// needsJar stands at the top of a program that has inJar in place of its declarations.
const (
	needsJar = "// This program needs your own classes: add your jar to the class path of each command below.\n"
	inJar    = "// These cannot be declared in this file as they are, so they come from your jar.\n"
)

// scalaProgram takes the key types of the sorted collections, in the order that the tokens number them.
func (j Job) scalaProgram(parts []string, sorted []*schema.Type) (string, error) {
	w, root := newScalaWriter(j.Schema), j.Schema.Root
	cache, header, declarations := "records", needsJar, inJar
	if packages, ok := packagesOf(j.Schema); ok && (!j.Dataset || !slices.ContainsFunc(j.Schema.Classes, inheritsParameters)) {
		header, declarations = "", w.declarations(packages)
	}
	switch {
	case j.DataFrame:
		cache, declarations = columnsOf(root.Class)+dataFrame("records"), "// A DataFrame's rows need none.\n"
	case isRow(root):
		cache = columnsOf(root.Class) + dataFrame("records") + ".rdd"
	case root.Kind == schema.Tuple && len(root.Args) == 2 && isRow(root.Args[1]) && !hasRow(root.Args[0]):
		cache = "val pairs = records.map(_.asInstanceOf[(Any, Any)])\n      " + columnsOf(root.Args[1].Class) + "pairs.keys.zip(" + dataFrame("pairs.values") + ".rdd)"
	case hasRow(root):
		return "", fmt.Errorf("the program takes its Rows from df.rdd, and cannot put them into %s; choose Row or a pair (K, Row) as the root", root)
	case j.Dataset:
		if i := slices.IndexFunc(j.Schema.Classes, isTooWide); i >= 0 {
			return "", fmt.Errorf("%s has more fields than a Scala constructor can take, so no Dataset can hold it; give the types as a DataFrame's schema",
				j.Schema.Classes[i].SimpleName())
		}
		root := w.typeOf(root)
		cache = "val encoder = org.apache.spark.sql.catalyst.encoders.ExpressionEncoder[" + root + "]()\n" +
			"      spark.createDataset(records.map(_.asInstanceOf[" + root + "]))(encoder)"
	}
	orderings := make([]string, len(sorted))
	for i, key := range sorted {
		orderings[i] = "() => implicitly[_root_.scala.Ordering[" + w.typeOf(key) + "]]"
	}
	parts = append(parts, "@settings@", setCalls(j.programSettings(), "      "), "@cache@", cache+j.persist()+").count()",
		"@declarations@", declarations, "@orderings@", strings.Join(orderings, ", "))
	return header + strings.NewReplacer(parts...).Replace(qualify(scalaProgram, schema.Scala, topLevelNames(j.Schema, ""))), nil
}

func isRow(t *schema.Type) bool { return t.Kind == schema.Object && t.Class.Flavor == schema.Row }

func hasRow(t *schema.Type) bool { return isRow(t) || slices.ContainsFunc(t.Args, hasRow) }

func columnsOf(c *schema.Class) string {
	var ddl tokens
	ddl.add(sqlColumns(c, " "))
	return "val columns = org.apache.spark.sql.types.StructType.fromDDL(new KryoscopeTokens(" + ddl.literals() + ").next())\n      "
}

func dataFrame(rows string) string {
	return "spark.createDataFrame(" + rows + ".map(_.asInstanceOf[org.apache.spark.sql.Row]), columns)"
}

func (j Job) javaProgram(parts []string) (string, error) {
	root, pkg := j.Schema.Root, &outline{}
	if t := scalaOnly(j.Schema); t != nil {
		return "", fmt.Errorf("the program for Java's classes is in Java, and cannot build the Scala type %s; choose a class, an array or a tuple as the root", t)
	}
	header, declarations := needsJar, inJar
	if packages, ok := packagesOf(j.Schema); len(packages) == 0 {
		header, declarations = "", "// These records need none.\n"
	} else if ok && len(packages) == 1 { // one Java file has one package
		header, pkg, declarations = "", packages[0], javaDeclarations(packages[0])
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
	return header + strings.NewReplacer(parts...).Replace(qualify(javaProgram, schema.Java, topLevelNames(j.Schema, pkg.name))), nil
}

// scalaOnly returns a type that only the program in Scala can build, or nil.
func scalaOnly(s *schema.Schema) (found *schema.Type) {
	eachType(s, func(t *schema.Type) {
		switch t.Kind {
		case schema.ScalaBigDecimal, schema.ScalaBigInt, schema.Option, schema.Seq, schema.Set, schema.Map:
			if !t.IsJava() {
				found = cmp.Or(found, t)
			}
		case schema.Object, schema.Enum:
			if isObject(t.Class) {
				found = cmp.Or(found, t)
			}
		}
	})
	return found
}
