package schema

import "testing"

func TestAMisspeltKeywordIsAnErrorAtItsLine(t *testing.T) {
	const scala, java = "case class A(x: Int)\n", "public class A { int x; }\n"
	for line, phrase := range map[string]string{
		"pakage a.b": "write package", "Package shop": "write package", "pkg a.b": `"pkg" starts no declaration`,
		"package com.my-app": "dots between", "package a.b.": "dots between", "package a b": `"b" cannot follow`,
		"improt java.util._": "write import", "objet Model { }": "write object", "sealed trat T": "write trait",
		"case clas B(y: Int)": `found "clas"`, "case B(y: Int)": `found "B"`, "caseclass B(y: Int)": `"caseclass"`,
		"cas class B(y: Int)": "write case", "Case class B(y: Int)": "write case", "data class B(y: Int)": `"data"`,
		"finl case class B(y: Int)": "write final", "@SerialVersionUID(1L) clas B(y: Int)": "write class",
		"class B extend Serializable": "write extends", "class B extends C wiht D": "write with", "class B y: Int": `"y" cannot follow`,
		"object O { case clas B(y: Int) }": `found "clas"`, "@SerialVersionUid(1L) class B": "write @SerialVersionUID",
	} {
		checkRefusal(t, "// types\n"+line+"\n"+scala, "", 2, phrase)
	}
	for line, phrase := range map[string]string{
		"pakage a.b;": "write package", "packge shop;": "write package", "imprt java.util.*;": "write import",
		"public clas B { int y; }": "write class", "pubic class B { int y; }": "write public", "recrod B(int y) {}": "write record",
		"class B implement Serializable {}": "write implements", "class O { statc class B {} }": "write static",
		"class B { transent int y; }": "write transient", "public Class B {}": "write class",
	} {
		checkRefusal(t, "// types\n"+line+"\n"+java, "", 2, phrase)
	}
	checkRefusal(t, "package a\n\ncase clas A(x: Int)", "", 3, `found "clas"`)
	checkRefusal(t, "\ncase clas A(x: Int)", "", 2, `found "clas"`)
	checkRefusal(t, "class A {\n  vra x: Int = 0\n}", "", 2, "write var")
}

func TestCodeThatLooksLikeASlipIsKept(t *testing.T) {
	checkReadings(t, Scala, []reading{
		{"infix calls", "case class A(x: Int)\nclasses foreach println\ndf show false\ntrain map f\nrdd map { a => a.x }\nx match { case y => y }", "A(x: Int)"},
		{"prose and banners", "Here is my code\nUsing Scala version 2.13\ncase class A(x: Int)", "A(x: Int)"},
		{"one line", "package p case class B(n: Int) case class A(b: B)", "p.A(b: B) p.B(n: Int)"},
		{"an indented enum", "enum E:\n  case X, Y\ncase class A(x: Int)", "A(x: Int)"},
	})
	checkReadings(t, Java, []reading{
		{"types named like keywords", "public class A {\n int x;\n static Class type;\n static Record record;\n Package pack()\n throws E { }\n void object() {}\n}", "A(x: Int)"},
		{"statements", "SparkConf conf = new SparkConf();\npublic class A\n implements Serializable { int x; }", "A(x: Int)"},
	})
}

func TestDefaults(t *testing.T) {
	for source, want := range map[string]string{
		"case class A(x: Int)": "", "case class A(x: Int=-1)": "-1", "case class A(x: Long = 0x10L)": "16",
		"case class A(x: Float = 2.5f)": "2.5", "case class A(x: Char = 'c')": "c", "case class A(x: Int = f(1))": "f(1)",
		"class A { var x: Int = _ }": "", "class A { var x = true\n println(x) }": "true",
		"public class A { double x = -1e3d; }": "-1e3", "public class A { int x; }": "",
	} {
		if got := mustParse(t, source, "").Root.Class.Fields[0].Default; got != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}
