package registrator

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kryoscope/kryoscope/codec/report"
	"github.com/kryoscope/kryoscope/codec/schema"
)

func shop(t testing.TB) Classes {
	t.Helper()
	s, err := schema.Parse("package com.shop\nobject Model { case class Item(sku: String) }\ncase class Order(items: Array[Model.Item], user: User)\ncase class User(id: Long)", "Order")
	if err != nil {
		t.Fatal(err)
	}
	known := setOf(strings.Fields("com.shop.Order com.shop.User com.shop.Model$Item com.shop.Gone$ java.lang.String java.lang.Object java.util.ArrayList scala.None$"))
	return Classes{Declared: s.Classes, Knows: func(name string) bool { return known[name] }}
}

func read(t *testing.T, current []string, texts ...string) report.Registrator {
	t.Helper()
	r, err := Read(texts, shop(t), current)
	if err != nil {
		t.Fatalf("%v in:\n%s", err, texts)
	}
	return r
}

const trace = `24/03/01 10:00:00 ERROR Executor: Exception in task 0.0
java.lang.IllegalArgumentException: Class is not registered: com.shop.Model$Item[]
Note: To register this class use: kryo.register(com.shop.Model.Item[].class);
	at com.esotericsoftware.kryo.Kryo.getRegistration(Kryo.java:503)
Caused by: java.lang.IllegalArgumentException: Class is not registered: Object[][]`

func TestEachWayToRegister(t *testing.T) {
	for name, tc := range map[string]struct{ text, want string }{
		"Scala": {`package com.jobs
			import com.shop.{Order => O, Model, _}
			import java.util._, scala.collection.mutable
			// Or else: Class is not registered: com.shop.Other
			class Mine extends KryoRegistrator {
			  private val log = LoggerFactory.getLogger(classOf[Mine])
			  override def registerClasses(kryo: Kryo): Unit = {
			    kryo.register(classOf[O])
			    // kryo.register(classOf[Old])
			    kryo.register(classOf[Array[Array[Model.Item]]]); kryo.register(Gone.getClass)
			    kryo.register(classOf[ArrayList[_]])
			    kryo.register(classOf[mutable.WrappedArray.ofRef[_]])
			    kryo.register(Class.forName("a.B$" + "C"))
			    kryo.register(classOf[Array[(Int, User)]])
			    kryo.register(classOf[Array[Int]])
			    kryo.register(classOf[::[_]])
			    kryo.register(None.getClass)
			    kryo.register(Array.empty[User].getClass)
			    kryo.register(classOf[O])
			  }
			}`,
			"com.shop.Order [[Lcom.shop.Model$Item; com.shop.Gone$ java.util.ArrayList scala.collection.mutable.WrappedArray$ofRef a.B$C " +
				"[Lscala.Tuple2; [I scala.collection.immutable.$colon$colon scala.None$ [Lcom.shop.User;"},
		"Java": {"\ufeffpackage com.shop;\r\nimport org.other.Thing;\r\n" + `public class Mine implements KryoRegistrator {
			  @Override public void registerClasses(Kryo k) {
			    k.register(Order.class); /* k.register(Old.class); */
			    k.register(Model.Item[].class); k.register(byte[][].class); k.register(String[].class);
			    k.register(Thing.Part.class); k.register(Gone$.MODULE$.getClass());
			    try { k.register(Class.forName("[La.B;")); } catch (Exception e) { log("a.Bad"); }
			  }
			}`, "com.shop.Order [Lcom.shop.Model$Item; [[B [Ljava.lang.String; org.other.Thing$Part com.shop.Gone$ [La.B;"},
		"a class of the same name from elsewhere": {"import org.other.Order\nkryo.register(classOf[Order])", "org.other.Order"},
		"a class of the registrator's package":    {"package com.jobs\nkryo.register(classOf[Order])", "com.jobs.Order"},
		"a snippet without imports":               {"kryo.register(classOf[Item])\nkryo.register(classOf[User])", "com.shop.Model$Item com.shop.User"},
		"a whole job": {`val conf = new SparkConf().set("spark.serializer", classOf[KryoSerializer].getName)
			  .registerKryoClasses(Array(classOf[User],
			    classOf[Order]))
			spark.udf.register("size", f)
			val encoder = Encoders.bean(classOf[Model.Item])`, "com.shop.User com.shop.Order"},
		"Java's call": {"conf.registerKryoClasses(new Class<?>[]{User.class, Order.class});", "com.shop.User com.shop.Order"},
		"a loop":      {"Seq(classOf[User], classOf[Order]).foreach(kryo.register)", "com.shop.User com.shop.Order"},
		"a loop over names": {`Seq("com.shop.User", "a.B$C").foreach { name =>
			kryo.register(Class.forName(name)) }`, "com.shop.User a.B$C"},
		"lists in the order of their use": {`val unused = Seq(classOf[Model.Item])
			val second: Seq[Class[_]] = Seq(
			  classOf[User])
			val first = List(classOf[Order])
			for (c <- first ++ second) kryo.register(c)`, "com.shop.Order com.shop.User"},
		"a Java list": {`void registerClasses(Kryo kryo) { for (Class<?> c : ALL) { kryo.register(c); } }
			static final Class<?>[] ALL = { User.class, Order.class };`, "com.shop.User com.shop.Order"},
		"a list alone":    {"Array(classOf[User], classOf[Order])", "com.shop.User com.shop.Order"},
		"SparkConf first": {`kryo.register(classOf[Order]); conf.set("spark.kryo.classesToRegister", "a.B, " + "[La.B;")`, "a.B [La.B; com.shop.Order"},
		"flags":           {"spark-submit \\\n --conf 'spark.kryo.classesToRegister=a.B$,[La.B;' \\\n --conf x=y job.jar", "a.B$ [La.B;"},
		"defaults":        {"# spark.kryo.classesToRegister a.Old\nspark.kryo.classesToRegister   a.B, \\\n  a.C\nspark.master local", "a.B a.C"},
		"a value alone":   {"a.B,a.C\n", "a.B a.C"},
		"a trace":         {trace, "was.There [Lcom.shop.Model$Item; [[Ljava.lang.Object;"},
	} {
		r := read(t, []string{"was.There"}, tc.text)
		if got := strings.Join(r.Register, " "); got != tc.want || r.Notes() != nil {
			t.Errorf("%s:\n got %s\nwant %s\n%q", name, got, tc.want, r.Notes())
		}
	}
}

func TestSeveralTextsGoInSparksOrder(t *testing.T) {
	r := read(t, []string{"was.There"}, trace, "kryo.register(classOf[Order])", "spark.kryo.classesToRegister=a.B")
	if want := []string{"a.B", "com.shop.Order", "[Lcom.shop.Model$Item;", "[[Ljava.lang.Object;"}; !slices.Equal(r.Register, want) || r.OnlyTraces {
		t.Errorf("got %+v", r)
	}
}

func TestWhatIsNotPlainIsNamed(t *testing.T) {
	got := read(t, nil, `package com.jobs; import org.other._
		kryo.register(classOf[com.shop.Order], 100)
		kryo.register(classOf[Order], new FieldSerializer(kryo, classOf[com.shop.User]))
		kryo.register(Map.empty[Int, Int].getClass)
		kryo.addDefaultSerializer(classOf[com.shop.User], new Mine)`)
	want := report.Registrator{
		Register: []string{"com.shop.Order", "com.jobs.Order"}, Assumed: []string{"com.jobs.Order"}, Unread: []int{4},
		Unmodelled: []report.Unmodelled{{Class: "com.shop.Order", Line: 2}, {Class: "com.jobs.Order", Line: 3}, {Line: 5}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestTextThatRegistersNothingIsRefused(t *testing.T) {
	for _, text := range []string{"", "case class A(b: Int)", "some plain words", "// kryo.register(classOf[Order])", strings.Repeat("(", MaxText), strings.Repeat("a", MaxText+1)} {
		if r, err := Read([]string{text}, shop(t), nil); err == nil {
			t.Errorf("%.40q gave %+v", text, r)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{trace, "import a.{", "import static", "kryo.register(,)", "a = b; b = a; register(a)", `classOf[Array[]] "\`, "x[].class", "Class is not registered:]"} {
		f.Add(seed)
	}
	classes := shop(f)
	f.Fuzz(func(t *testing.T, text string) {
		if r, err := Read([]string{text}, classes, nil); err == nil && (len(r.Register) == 0 || slices.Contains(r.Register, "")) {
			t.Errorf("got %q", r.Register)
		}
	})
}
