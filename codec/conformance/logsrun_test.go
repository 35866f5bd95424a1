//go:build conformance

package conformance

import (
	_ "embed"
	"testing"

	"github.com/kryoscope/kryoscope/codec/conf"
	"github.com/kryoscope/kryoscope/codec/conformance/spark"
)

//go:embed LoggedRun.scala
var loggedRunSource string

var loggedRun = spark.Program{Main: "org.apache.spark.logged.LoggedRun", Source: loggedRunSource, Flags: []string{
	"-Dspark.executor.memory=512m", "-Dspark.memory.fraction=0.1", "-Dspark.locality.wait=60s", "-Dspark.ui.liveUpdate.period=0",
	"-Dspark.shuffle.spill.numElementsForceSpillThreshold=5000",
	"-Dspark.eventLog.enabled=true", "-Dspark.eventLog.dir=file:$DIR", "-Dspark.eventLog.logBlockUpdates.enabled=true",
	"-Dspark.extraListeners=org.apache.spark.logged.DefaultEventLog",
	"-Dlog4j2.configurationFile=$DIR/log4j2.properties",
	"-Dspark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dlog4j2.configurationFile=$DIR/log4j2.properties",
}}

// logging is Spark's own layout on standard error, with the driver's block updates at any level.
const logging = `rootLogger.level = info
rootLogger.appenderRef.console.ref = console
appender.console.type = Console
appender.console.name = console
appender.console.target = SYSTEM_ERR
appender.console.layout.type = PatternLayout
appender.console.layout.pattern = %d{yy/MM/dd HH:mm:ss} %p %c{1}: %m%n%ex
logger.blocks.name = org.apache.spark.storage.BlockManagerInfo
logger.blocks.level = debug
`

// jsonLogging has each process of Spark 4 also write log.json, in Spark's own template.
const jsonLogging = `rootLogger.appenderRef.json.ref = json
appender.json.type = File
appender.json.name = json
appender.json.fileName = log.json
appender.json.layout.type = JsonTemplateLayout
appender.json.layout.eventTemplateUri = classpath:org/apache/spark/SparkLayout.json
`

// runLogged returns the folder of LoggedRun's logs.
func runLogged(t *testing.T, version conf.Version) string {
	settings := spark.Source{Name: "log4j2.properties", Text: logging}
	if version == conf.Spark41 {
		settings.Text += jsonLogging
	}
	return spark.Install(t, version).RunLogged(loggedRun, settings)
}
