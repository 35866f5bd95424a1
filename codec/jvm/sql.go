package jvm

// The classes of Spark SQL that a cached Dataset is made of.
const (
	CachedBatch        = "org.apache.spark.sql.execution.columnar.DefaultCachedBatch"
	GenericInternalRow = "org.apache.spark.sql.catalyst.expressions.GenericInternalRow"
	UTF8String         = "org.apache.spark.unsafe.types.UTF8String"
	SQLDecimal         = "org.apache.spark.sql.types.Decimal"
)
