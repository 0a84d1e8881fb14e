import { getMetadataStorage, validateSync, ValidationError } from 'class-validator';

type Rules = ReturnType<typeof findRules>;

const storage = getMetadataStorage();
const findRules = storage.getTargetValidationMetadatas.bind(storage);
const rulesByClass = new Map<object, Rules>();

// class-validator searches every declared class for a class's parents, on each call. Botyard uses no groups or
// schemas, so the answer depends on the class alone.
storage.getTargetValidationMetadatas = (shape, ...options): Rules => {
  const rules = rulesByClass.get(shape) ?? findRules(shape, ...options);
  rulesByClass.set(shape, rules);
  return rules;
};

export function validate(input: object): ValidationError[] {
  return validateSync(input, { forbidUnknownValues: false });
}
