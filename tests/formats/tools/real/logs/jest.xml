<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="5" failures="2" errors="0" time="2.773">
  <testsuite name="undefined" errors="0" failures="2" skipped="0" timestamp="2027-01-04T14:04:39" time="1.961" tests="5">
    <testcase classname=" refund" name=" refund" time="0.003">
    </testcase>
    <testcase classname=" upload" name=" upload" time="0">
    </testcase>
    <testcase classname=" seats" name=" seats" time="0.001">
    </testcase>
    <testcase classname=" trial" name=" trial" time="0.039">
      <failure>Error: expect(received).toBe(expected) // Object.is equality

Expected: &quot;14 days&quot;
Received: &quot;a year&quot;
    at toBe (./jest.test.js:3:18)
    at Object.&lt;anonymous&gt; (jest-each/build/index.js:80:140)
    at Promise.finally.completed (jest-circus/build/jestAdapterInit.js:1834:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (jest-circus/build/jestAdapterInit.js:1774:10)
    at _callCircusTest (jest-circus/build/jestAdapterInit.js:1167:40)
    at _runTestInContext (jest-circus/build/jestAdapterInit.js:1103:3)
    at runTestWithContext (jest-circus/build/jestAdapterInit.js:996:5)
    at _runTestsForDescribeBlockOnce (jest-circus/build/jestAdapterInit.js:1008:11)
    at _runTestsForDescribeBlock (jest-circus/build/jestAdapterInit.js:824:5)
    at run (jest-circus/build/jestAdapterInit.js:789:3)
    at runAndTransformResultsToJestFormat (jest-circus/build/jestAdapterInit.js:2300:21)
    at jestAdapter (jest-circus/build/runner.js:111:19)
    at runTestInternal (jest-runner/build/index.js:247:16)
    at runTest (jest-runner/build/index.js:315:7)</failure>
    </testcase>
    <testcase classname=" outage" name=" outage" time="0">
      <failure>TypeError: fetch failed
    at ./jest.test.js:2:30
    at Object.&lt;anonymous&gt; (jest-each/build/index.js:80:140)
    at Promise.finally.completed (jest-circus/build/jestAdapterInit.js:1834:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (jest-circus/build/jestAdapterInit.js:1774:10)
    at _callCircusTest (jest-circus/build/jestAdapterInit.js:1167:40)
    at _runTestInContext (jest-circus/build/jestAdapterInit.js:1103:3)
    at runTestWithContext (jest-circus/build/jestAdapterInit.js:996:5)
    at _runTestsForDescribeBlockOnce (jest-circus/build/jestAdapterInit.js:1008:11)
    at _runTestsForDescribeBlock (jest-circus/build/jestAdapterInit.js:824:5)
    at run (jest-circus/build/jestAdapterInit.js:789:3)
    at runAndTransformResultsToJestFormat (jest-circus/build/jestAdapterInit.js:2300:21)
    at jestAdapter (jest-circus/build/runner.js:111:19)
    at runTestInternal (jest-runner/build/index.js:247:16)
    at runTest (jest-runner/build/index.js:315:7)</failure>
    </testcase>
  </testsuite>
</testsuites>