<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.usher</groupId>
    <artifactId>usher</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>usher-fuzz</artifactId>
  <description>Fuzz targets for Usher's own parsers. As tests, they replay the inputs that are kept.</description>

  <dependencies>
    <dependency>
      <groupId>dev.usher</groupId>
      <artifactId>usher-gateway</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.usher</groupId>
      <artifactId>usher-booking</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-junit</artifactId>
      <version>0.30.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
