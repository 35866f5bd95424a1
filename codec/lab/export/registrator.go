package export

import (
	"slices"
	"strings"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/jvm"
	"github.com/kryoscope/kryoscope/codec/schema"
)

// RegistratorClass is the name of the exported registrators, which are in no package.
const RegistratorClass = "KryoscopeRegistrator"

const registratorHeader = `// Use it with spark.serializer=org.apache.spark.serializer.KryoSerializer
// and spark.kryo.registrator=` + RegistratorClass + `, in place of ` + conf.ClassesToRegister + `.
// The order gives the IDs: bytes that were written under one order cannot be read under another.
`

const javaRegistrator = `import com.esotericsoftware.kryo.Kryo;
import org.apache.spark.serializer.KryoRegistrator;

` + registratorHeader + `public class ` + RegistratorClass + ` implements KryoRegistrator {
  @Override
  public void registerClasses(Kryo kryo) {
@calls@  }
@named@}
`

const javaNamed = `
  // For the classes that Java source cannot name, or may not from here.
  private static Class<?> named(String name) {
    try {
      return Class.forName(name);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }
`

const scalaRegistrator = `import com.esotericsoftware.kryo.Kryo
import org.apache.spark.serializer.KryoRegistrator

` + registratorHeader + `class ` + RegistratorClass + ` extends KryoRegistrator {
  override def registerClasses(kryo: Kryo): Unit = {
@calls@  }
}
`

// model knows the array of records too, which a job registers.
func (j Job) model() *jvm.Model {
	model := jvm.New(j.Schema, j.Spark)
	model.ArrayOf(model.Root.Declared)
	return model
}

func (j Job) warning() string {
	if len(j.Schema.LeftOut) == 0 {
		return ""
	}
	return "// Some fields were left out. Add the classes that they hold, after these.\n"
}

// JavaRegistrator writes a KryoRegistrator that registers j.Register in order.
func (j Job) JavaRegistrator() string {
	model := j.model()
	var calls strings.Builder
	named := ""
	for _, name := range j.Register {
		class := javaSpelling(model.Class(name))
		if class != "" {
			class += ".class"
		} else {
			class, named = "named("+literal(name)+")", javaNamed
		}
		calls.WriteString("    kryo.register(" + class + ");\n")
	}
	template := strings.Replace(javaRegistrator, "@named@", named, 1)
	return j.warning() + strings.Replace(qualify(template, schema.Java, topLevelNames(j.Schema, "")), "@calls@", calls.String(), 1)
}

// ScalaRegistrator is JavaRegistrator in Scala.
func (j Job) ScalaRegistrator() string {
	model, hiding := j.model(), topLevelNames(j.Schema, "")
	forName := qualify("Class.forName", schema.Scala, hiding)
	var calls strings.Builder
	for _, name := range j.Register {
		class := scalaSpelling(model.Class(name), hiding)
		if class != "" {
			class = "classOf[" + class + "]"
		} else {
			class = forName + "(" + literal(name) + ")"
		}
		calls.WriteString("    kryo.register(" + class + ")\n")
	}
	return j.warning() + strings.Replace(qualify(scalaRegistrator, schema.Scala, hiding), "@calls@", calls.String(), 1)
}

// javaSpelling returns a class as Java source names it, or "" unless that is sure to compile.
func javaSpelling(c *jvm.Class) string {
	switch {
	case c == nil:
		return ""
	case c.Component != nil:
		if component := javaSpelling(c.Component); component != "" {
			return component + "[]"
		}
		return ""
	case c.Form == jvm.Primitive:
		return javaPrimitive(c.Kind)
	case c.User != nil && !isJava(c.User) && (len(c.User.Path) > 1 || strings.Contains(c.Name, "$")):
		return "" // javac does not see every class inside a Scala object
	}
	path := sourcePath(c)
	if slices.ContainsFunc(path, func(part string) bool { return slices.Contains(javaKeywords, part) }) {
		return ""
	}
	return strings.Join(path, ".")
}

// scalaSpelling is javaSpelling for Scala.
func scalaSpelling(c *jvm.Class, hiding map[string]bool) string {
	switch {
	case c == nil:
		return ""
	case c.Component != nil:
		if component := scalaSpelling(c.Component, hiding); component != "" {
			return qualify("Array", schema.Scala, hiding) + "[" + component + "]"
		}
		return ""
	case c.Form == jvm.Primitive:
		return qualify((&schema.Type{Kind: c.Kind}).String(), schema.Scala, hiding)
	}
	if path := sourcePath(c); len(path) > 0 && path[0] != "kryo" {
		return scalaPath(path)
	}
	return ""
}

// sourcePath returns the parts of a class's name in source, if it is public, takes no type
// arguments and is plainly spelled.
func sourcePath(c *jvm.Class) []string {
	var path []string
	switch {
	case c.User != nil && c.User.Public && c.User.Name == c.Name && !isObject(c.User) && len(c.User.Args) == 0 && c.User.Flavor != schema.Row:
		path = fullPath(c.User)
	case c.User == nil && c.Kind != 0 && c.Kind.IsScalar() && c.Kind != schema.Temporal && strings.HasPrefix(c.Name, "java."):
		path = strings.Split(c.Name, ".")
	}
	if slices.ContainsFunc(path, func(part string) bool { return !madeOf(part, "_") || part[0] <= '9' }) {
		return nil
	}
	return path
}

var javaKeywords = strings.Fields(`_ abstract assert boolean break byte case catch char class const continue default do
	double else enum extends false final finally float for goto if implements import instanceof int interface long native
	new null package private protected public return short static strictfp super switch synchronized this throw throws
	transient true try void volatile while`)
