from support import maxima


def test_the_greatest_number_of_all_the_tests_has_no_maximum(project):
    validator = maxima.VALIDATOR.replace("1, 1000,", "1, None,")
    maxima.write(project, files={"validator.py": validator})
    ran = project.judge("audit", "max", "--only", "validator", "--json", "-")
    messages = [finding["message"] for finding in ran.json["findings"]]
    assert "the validator accepts 1001, just past the tests' 1000" in messages
